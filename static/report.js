// The report: choosing a passage shows its source beside it, and the two then scroll together.

import { marksOf, onStep, topOf } from "./stepping.js";

const byId = (id) => document.getElementById(id);
const [essay, evidence, overview, filters] = ["essay", "evidence", "overview", "filters"].map(byId);
const facets = JSON.parse(byId("facets").textContent); // The source, kind and group of each passage.
const badge = (passage) => byId(`p${passage}`);
const READING_LINE = 0.4; // Of the window's height.

let shown = facets.map((_, index) => index + 1);
let current = null;
let request = null;

function highlight(passage) {
  for (const mark of marksOf(essay, current)) mark.classList.remove("current");
  current = passage;
  for (const mark of marksOf(essay, current)) mark.classList.add("current");
  const count = `${shown.length} ${shown.length === 1 ? "match" : "matches"}`;
  byId("position").textContent = current ? `${shown.indexOf(current) + 1} of ${count}` : count;
}

function showPanel(open) {
  evidence.hidden = byId("close").hidden = !open;
  overview.hidden = open;
}

async function open(passage) {
  highlight(passage);
  request?.abort();
  const { signal } = (request = new AbortController());
  try {
    const response = await fetch(badge(passage).href, { headers: { "HX-Request": "true" }, signal });
    if (!response.ok || response.redirected) throw new Error(response.statusText);
    evidence.innerHTML = await response.text();
  } catch {
    if (signal.aborted) return;
    evidence.innerHTML = '<p class="problem">The source could not be loaded. Reload the page.</p>';
  }
  showPanel(true);
  for (const mark of marksOf(evidence, passage)) mark.classList.add("current");
  alignSource();
}

function close() {
  request?.abort();
  badge(current)?.focus({ preventScroll: true });
  highlight(null);
  showPanel(false);
}

function goTo(passage) {
  if (!shown.includes(passage)) filters.reset(), applyFilters();
  scrollBy(0, topOf(badge(passage)) - innerHeight * (innerWidth > 860 ? READING_LINE : 0.1));
  badge(passage).focus({ preventScroll: true });
  open(passage);
}

function alignSource() {
  const pane = evidence.querySelector(".source-text");
  const [start] = marksOf(evidence, current);
  if (!pane || !start) return;
  const offset = topOf(badge(current)) - topOf(pane);
  const besideEssay = innerWidth > 860;
  pane.scrollTop += topOf(start) - topOf(pane) - (besideEssay ? Math.min(offset, pane.clientHeight - 120) : 8);
}

const inView = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
};

function follow() {
  const { top, height } = essay.getBoundingClientRect();
  byId("in-view").setAttribute("y", (-top / height) * 1000);
  byId("in-view").setAttribute("height", (innerHeight / height) * 1000);
  if (!current) return;
  if ([...marksOf(essay, current)].some(inView)) return alignSource();
  const next = shown.find((passage) => inView(badge(passage)));
  if (next) open(next);
}

function applyFilters() {
  const wanted = [...filters.elements].filter((select) => select.value);
  const fits = (facet) => wanted.every(({ name, value }) => String(facet[name]) === value);
  shown = facets.flatMap((facet, index) => (fits(facet) ? [index + 1] : []));
  const kept = new Set(shown.map(String));
  for (const mark of essay.querySelectorAll("mark")) {
    mark.classList.toggle("filtered", !mark.dataset.p.split(" ").some((passage) => kept.has(passage)));
  }
  facets.forEach((_, index) => (badge(index + 1).hidden = !kept.has(String(index + 1))));
  for (const bar of document.querySelectorAll(".minimap [data-open]")) bar.toggleAttribute("hidden", !kept.has(bar.dataset.open));
  if (current && !shown.includes(current)) close();
  highlight(current);
}

function step(direction) {
  const from = current ? shown.indexOf(current) : Math.min(0, -direction);
  if (shown.length) goTo(shown.at((from + direction) % shown.length));
}

function onClick(event) {
  const target = event.target.closest("[data-open], #essay [data-p], #essay .badge.match");
  if (!target || event.ctrlKey || event.metaKey) return;
  if (target.dataset.p && !getSelection().isCollapsed) return; // The reader is selecting text.
  event.preventDefault();
  const { open: listed, passage, p: marked } = target.dataset;
  if (listed) goTo(Number(listed));
  else open(passage ? Number(passage) : marked.split(" ").map(Number).find((each) => shown.includes(each)));
}

addEventListener("scroll", follow, { passive: true });
follow();
if (facets.length) {
  highlight(null);
  onStep(step);
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", (event) => event.key === "Escape" && current && close());
  byId("close").addEventListener("click", close);
  filters.addEventListener("change", applyFilters);
}
