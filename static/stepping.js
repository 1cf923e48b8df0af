// Moving between passages, by button or by key.

export function onStep(step) {
  document.getElementById("next")?.addEventListener("click", () => step(1));
  document.getElementById("previous")?.addEventListener("click", () => step(-1));
  document.addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = { j: 1, k: -1 }[event.key.toLowerCase()];
    if (direction) step(direction);
  });
}

export const marksOf = (root, passage) => root.querySelectorAll(`mark[data-p~="${passage}"]`);

export const topOf = (element) => element.getBoundingClientRect().top;
