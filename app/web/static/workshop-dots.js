// Ratings as rows of dots. Each row is a slider: click a dot, or use the arrow and digit keys.

import { el } from "./api.js";

export function dots({ key, label, value, least, most, onchange }) {
  const set = (wanted) => {
    const rating = Math.min(most, Math.max(least, wanted));
    if (rating !== value) onchange(rating);
  };
  const onkeydown = (event) => {
    const [up, down] = [value + 1, value - 1];
    const keys = { ArrowRight: up, ArrowUp: up, ArrowLeft: down, ArrowDown: down, Home: least, End: most };
    const wanted = /^\d$/.test(event.key) ? Number(event.key) : keys[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    set(wanted);
  };
  // A click on the last full dot empties it, which is the way to 0.
  const dot = (rating) =>
    el("span", {
      class: rating <= value ? "dot full" : "dot",
      onclick: () => set(rating === value ? rating - 1 : rating),
    });
  return el(
    "div",
    {
      id: `dots-${key}`, class: "dots", role: "slider", tabindex: 0, onkeydown,
      "aria-label": label, "aria-valuenow": value, "aria-valuemin": least, "aria-valuemax": most,
    },
    Array.from({ length: most }, (_, index) => dot(index + 1)),
  );
}
