// What lies open: the fighters, the cards in play and the grid.
import { el } from "./api.js";
import { grid, hiddenIncoming, legend, marksOf } from "./table-grid.js";
import { button, fill, openSheet, picture, spread } from "./table-parts.js";

const CONDITIONS = {
  "may-hide": "May hide an attack",
  "no-dodge": "Cannot dodge",
  "no-block": "Cannot block",
  "no-attack": "Cannot attack",
};

/** `before` is the state before the last move, to show what that move cost. */
export function drawFighters(state, before) {
  fill("fighters", plate(state, "me", before), plate(state, "foe", before));
}

function plate(state, side, before) {
  const fighter = state[side];
  const lost = before ? before[side].endurance - fighter.endurance : 0;
  const left = Math.max(0, fighter.endurance);
  const active = !state.over && (state.active === state.seat) === (side === "me");
  const foe = state.opponent === "human" ? "Foe" : "Bot";
  const discards = Object.values(fighter.discards).reduce((sum, n) => sum + n, 0);
  const showDiscards = () =>
    openSheet(`Discards of ${fighter.name}`, spread(state, fighter.discards, "discards"));
  const binding = state.step === "discard" ? [] : fighter.conditions;
  const conditions = state.over ? [] : [
    ...binding.map((name) => CONDITIONS[name]),
    ...fighter.next_conditions.map((name) => `${CONDITIONS[name]} next turn`),
  ];
  return el("div", { class: active ? "plate to-move" : "plate", id: side },
    el("h2", {}, el("small", {}, side === "me" ? "You" : foe), " ", el("bdi", {}, fighter.name)),
    el("p", { class: "life" },
      lost > 0 && el("span", { class: "wound" }, `−${lost}`),
      el("strong", {}, String(left)), ` / ${fighter.start} Endurance`),
    el("progress", { max: fighter.start, value: left, "aria-hidden": "true" }),
    el("div", { class: "piles" },
      el("span", {}, `Hand ${fighter.hand_size}`),
      el("span", {}, `Pile ${fighter.pile_size}`),
      button(`discards ${side}`, `Discards ${discards}`, showDiscards, "as-link"),
      ...conditions.map((text) => el("span", { class: "condition" }, text))));
}

export function drawBoard(state, selected) {
  const marks = marksOf(state, selected);
  fill("target", grid(marks, hiddenIncoming(state)), legend(marks, hiddenIncoming(state)));
  fill("close-up", selected ? picture(state, selected, "close-up") : gap("Your selected card"));
  fill("in-play", ...inPlay(state));
}

const gap = (text) => el("p", { class: "card-gap" }, text);

function inPlay(state) {
  const laid = state.attacks.map(({ card, power, hidden }) =>
    [card, [power ? "Power Attack" : "Attack", hidden && "face down"].filter(Boolean).join(", ")]);
  if (state.event) laid.push([state.event, "Event"]);
  if (state.step === "defend") laid.push(...state.defenses.map((id) => [id, "Defense"]));
  if (!laid.length) return [gap("No attack on the table")];
  return laid.map(([id, caption], slot) =>
    el("figure", {}, picture(state, id, `table ${slot}`), el("figcaption", {}, caption)));
}
