// The 3×3 grid. Its marks have the shapes of the printed cards, so colour is never the only sign.
import { el } from "./api.js";
import { myMove, squareNames } from "./table-parts.js";

const MARK_OF = { block: "block", dodge: "dodge", attack: "aim", "special-attack": "aim" };
const LABELS = {
  block: "Block", dodge: "Dodge", closed: "Closed", aim: "Your attack", strike: "Incoming",
};

/** Squares by mark: what is on the table, and what the selected card would add. */
export function marksOf(state, selected) {
  const marks = { block: [], dodge: [], closed: [], aim: [], strike: [] };
  const add = (id, mark) => {
    const card = state.cards[id];
    if (card) marks[mark ?? MARK_OF[card.kind]]?.push(...card.squares);
  };
  for (const { card } of state.attacks) add(card, state.attacker === state.seat ? "aim" : "strike");
  if (myMove(state) && state.step === "attack") marks.closed = state.closed;
  if (state.step === "defend") state.defenses.forEach((id) => add(id));
  if (!state.discards_due) add(selected);
  return marks;
}

export const hiddenIncoming = (state) => state.attacks.some((attack) => attack.card === null);

const used = (marks) => Object.keys(LABELS).filter((mark) => marks[mark]?.length);
const sign = (mark) => el("span", { class: `mark mark-${mark}` });

export function inWords(marks) {
  return used(marks).map((mark) => `${LABELS[mark]}: ${squareNames(marks[mark])}.`).join(" ");
}

export function grid(marks, unknown) {
  const squares = Array.from({ length: 9 }, (_, index) => {
    const here = used(marks).filter((mark) => marks[mark].includes(index + 1));
    return el("span", { class: "square" }, ...here.map(sign));
  });
  const label = `${unknown ? "A hidden attack is coming. " : ""}${inWords(marks)}` || "Empty grid";
  const look = unknown ? "squares unknown" : "squares";
  return el("div", { class: look, role: "img", "aria-label": label }, ...squares);
}

export function legend(marks, unknown) {
  const entries = used(marks).map((mark) =>
    el("li", {}, el("span", { class: "square" }, sign(mark)), LABELS[mark]));
  const guess = unknown && el("li", {}, "? Hidden");
  return el("ul", { class: "grid-legend", "aria-hidden": "true" }, guess, ...entries);
}
