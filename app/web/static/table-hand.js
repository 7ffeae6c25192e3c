// The hand: one tab stop, with the arrow keys moving along it.
import { el } from "./api.js";
import { byId, fill, myMove, picture, sentence } from "./table-parts.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export const handStop = () => byId("hand").querySelector("[tabindex='0']");

/** `choose(entry)` is a click or Enter on a card; `browse(entry)` is arriving by an arrow key. */
export function drawHand(state, choice, { choose, browse }) {
  const usable = state.hand.filter((entry) => entry.actions.length);
  const hand = [...usable, ...state.hand.filter((entry) => !entry.actions.length)];
  const stop = hand.find((entry) => entry.card === choice.selected) ?? hand[0];
  const cards = hand.map((entry, index) => {
    const card = handCard(state, entry, choice);
    card.tabIndex = entry === stop ? 0 : -1;
    card.addEventListener("click", () => choose(entry));
    card.addEventListener("keydown", (event) => {
      const to = { Home: 0, End: hand.length - 1 }[event.key] ?? index + ARROWS[event.key];
      if (Number.isNaN(to) || event.altKey || event.metaKey) return;
      event.preventDefault();
      browse(hand.at(to % hand.length));
      handStop().focus();
    });
    return card;
  });
  fill("hand", ...cards);
}

function handCard(state, entry, choice) {
  const marked = choice.discards.filter((id) => id === entry.card).length;
  const barred = myMove(state) && !entry.actions.length;
  const selected = entry.card === choice.selected;
  const pressed = state.discards_due ? marked > 0 : selected;
  const props = {
    type: "button",
    class: ["held", barred && "barred", selected && "selected"].filter(Boolean).join(" "),
    "data-key": `card ${entry.card}`,
    "aria-pressed": String(pressed),
  };
  return el("button", props,
    picture(state, entry.card, "hand"),
    entry.copies > 1 && el("span", { class: "copies" }, `×${entry.copies}`),
    entry.found && el("span", { class: "ribbon" }, "Found"),
    marked > 0 && el("span", { class: "ribbon discarding" }, `Discard ${marked}`),
    barred && entry.why_not && el("span", { class: "visually-hidden" }, sentence(entry.why_not)));
}
