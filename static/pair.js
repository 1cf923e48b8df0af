// Two papers that scroll together: the shared passage nearest to the reader stays level in both.

import { onStep, topOf } from "./stepping.js";

const panes = [...document.querySelectorAll(".side .paper")];
const badges = (pane) => [...pane.querySelectorAll(".badge.match")];
const twin = (badge, pane) => pane.querySelector(`.badge[data-passage="${badge.dataset.passage}"]`);
const depth = (badge, pane) => topOf(badge) - topOf(pane);
const READING_DEPTH = 80;

const placed = new WeakMap(); // Where this script last put a pane, to tell its scrolling from the reader's.
let current = null;

function scroll(pane, distance) {
  pane.scrollTop += distance;
  placed.set(pane, pane.scrollTop);
}

function follow(leader) {
  if (placed.get(leader) === leader.scrollTop) return;
  placed.delete(leader);
  const follower = panes.find((pane) => pane !== leader);
  const away = (badge) => Math.abs(depth(badge, leader) - READING_DEPTH);
  const [nearest] = badges(leader).sort((one, other) => away(one) - away(other));
  if (nearest) scroll(follower, depth(twin(nearest, follower), follower) - depth(nearest, leader));
}

function show(badge) {
  current = twin(badge, panes[0]);
  for (const pane of panes) scroll(pane, depth(twin(badge, pane), pane) - READING_DEPTH);
}

for (const pane of panes) {
  pane.addEventListener("scroll", () => follow(pane), { passive: true });
  pane.addEventListener("click", (event) => {
    if (!event.target.matches(".badge.match")) return;
    event.preventDefault();
    show(event.target);
  });
}

onStep((direction) => {
  const all = badges(panes[0]);
  const from = current ? all.indexOf(current) : Math.min(0, -direction);
  if (all.length) show(all.at((from + direction) % all.length));
  current?.focus({ preventScroll: true });
});
