// What every part of the table is made of: cards, buttons, redrawing and the pop-up sheet.
import { el } from "./api.js";
import { SEAT } from "./table-seat.js";

const SQUARES = ["upper left", "upper center", "upper right", "middle left", "center",
  "middle right", "lower left", "lower center", "lower right"];
const pictures = new Map();

export const byId = (id) => document.getElementById(id);
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
export const squareNames = (squares) => squares.map((n) => SQUARES[n - 1]).join(", ");
export const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");
export const fighterAt = (state, seat) => (seat === state.seat ? state.me : state.foe);
export const myMove = (state) => !state.over && state.active === state.seat;

function describe(card) {
  const squares = card.squares.length ? ` Squares: ${squareNames(card.squares)}.` : "";
  return `${card.name}.${squares} ${card.text}`;
}

/** A card's drawing, or the back for null. Each `place` keeps its own, so redraws don't flicker. */
export function picture(state, id, place) {
  const key = `${place} ${id}`;
  if (!pictures.has(key)) {
    const src = `${SEAT}/cards/${encodeURIComponent(id ?? "back")}.png`;
    const alt = id ? describe(state.cards[id]) : "A face-down card";
    // A drawing that was asked for while the server was away is asked for again.
    const onerror = ({ target }) => setTimeout(() => target.setAttribute("src", src), 3000);
    pictures.set(key, el("img", { class: "drawing", src, alt, onerror }));
  }
  return pictures.get(key);
}

/** Small drawings of a pile, given as copies by card id. */
export function spread(state, copies, place) {
  const cards = Object.entries(copies).map(([id, n]) =>
    el("li", {}, picture(state, id, place), n > 1 && el("span", { class: "copies" }, `×${n}`)));
  return cards.length ? el("ul", { class: "spread" }, ...cards) : el("p", {}, "No cards.");
}

/** `key` names the button across redraws. */
export function button(key, label, act, look = "") {
  const made = el("button", { type: "button", class: look, "data-key": key }, label);
  // The second half of a double click, or a held key, would land on the next step's button.
  made.addEventListener("click", (event) => event.detail < 2 && act());
  made.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return made;
}

export function fill(id, ...children) {
  byId(id).replaceChildren(...children.filter(Boolean));
}

export const keyed = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** Redraw, and hand the focus to the same control, or to `fallback()` if that one is gone. */
export function keepingFocus(redraw, fallback) {
  const key = document.activeElement?.dataset.key;
  redraw();
  if (key) (keyed(key) ?? fallback())?.focus({ preventScroll: true });
}

export function announce(text) {
  fill("announcer", el("p", {}, text));
}

export function openSheet(title, ...children) {
  byId("sheet-title").textContent = title;
  fill("sheet-body", ...children);
  byId("sheet").showModal();
}
