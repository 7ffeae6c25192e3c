// A finished duel turn by turn, with both hands face up.
import { api, el } from "./api.js";
import { turnTold } from "./table-log.js";
import { fighterAt, openSheet, spread } from "./table-parts.js";
import { SEAT } from "./table-seat.js";

function copiesOf(ids) {
  const copies = new Map();
  for (const id of ids) copies.set(id, (copies.get(id) ?? 0) + 1);
  return Object.fromEntries(copies);
}

export async function openReplay(state) {
  const { turns } = await api(`${SEAT}/replay`);
  const scene = el("div", { id: "replay" });
  const slider = el("input", { type: "range", min: 1, max: turns.length, "aria-label": "Turn" });
  const show = (number) => {
    slider.value = number; // which keeps it in range
    const turn = slider.valueAsNumber;
    scene.replaceChildren(...sceneOf(state, { ...turns[turn - 1], turn }, turns[turn - 2]));
  };
  const stepper = (label, by) => {
    const made = el("button", { type: "button" }, label);
    made.addEventListener("click", () => show(slider.valueAsNumber + by));
    return made;
  };
  slider.addEventListener("input", () => show(slider.value));
  show(1);
  const controls = el("div", { class: "stepping" }, stepper("Back", -1), slider, stepper("Next", 1));
  openSheet("Replay", controls, scene);
  slider.focus();
}

function heading(state, seat, turn, previous) {
  const { name, start } = fighterAt(state, seat);
  const [from, to] = [previous?.endurance[seat] ?? start, Math.max(0, turn.endurance[seat])];
  return `Hand of ${name} · Endurance ${from}${to === from ? "" : `, falling to ${to}`}`;
}

function sceneOf(state, turn, previous) {
  const played = [...turn.defenses, ...turn.attacks];
  const hands = [state.seat, 1 - state.seat].map((seat) =>
    el("section", { class: "replay-hand" },
      el("h3", {}, heading(state, seat, turn, previous)),
      spread(state, copiesOf(turn.hands[seat]), `replay ${seat}`)));
  const cards = played.length > 0 && spread(state, copiesOf(played), "replay played");
  return [el("div", { class: "replay-turn" }, turnTold(state, turn), cards), ...hands];
}
