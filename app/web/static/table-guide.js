// Walks a first-time player through a turn, with advice for the step that they are in.
import { el } from "./api.js";
import { hiddenIncoming } from "./table-grid.js";
import { button, byId, fill, myMove } from "./table-parts.js";

const STORED = "swordmaster-guide";
const STEPS = { defend: "1 Defend", attack: "2 Attack", discard: "3 Draw" };
const ADVICE = {
  defend: "The red dots on the grid show where the attack will land. Select a bright card to see " +
    "what it covers, then press Block or Dodge. A block closes its squares to your own attack.",
  guess: "The attack is face down, so you have to guess. Select a block or dodge to see what it " +
    "covers, then press its button. The foe’s discards show what they have already used.",
  attack: "Select a bright card, then press Attack. A Power Attack hits harder, but lets the foe " +
    "hide their next one. Play an event before its attack. Select a dim card to learn why it is barred.",
  discard: "Your Endurance is also your hand size, so wounds cost cards, as does an idle turn. " +
    "Mark the cards to give up, once for each copy, then press Discard. Drawing is done for you.",
  wait: "Bring the foe’s Endurance to 0 to win. On your turn you defend, attack and draw. " +
    "While you wait, select any card to read it.",
};

let shown = true;
try {
  shown = localStorage.getItem(STORED) !== "hidden";
} catch {
  // A browser that blocks storage shows the guide on every visit.
}

export function toggleGuide(state) {
  shown = !shown;
  drawGuide(state);
  byId("show-guide").focus();
  try {
    localStorage.setItem(STORED, shown ? "shown" : "hidden");
  } catch {
    // The choice then lasts until the page is closed.
  }
}

export function drawGuide(state) {
  byId("guide").hidden = !shown || state.over;
  byId("show-guide").hidden = state.over;
  byId("show-guide").setAttribute("aria-expanded", String(shown));
  const now = myMove(state) ? state.step : "wait";
  const steps = Object.entries(STEPS).map(([step, name]) =>
    el("li", step === now ? { "aria-current": "step" } : {}, name));
  fill("guide",
    el("ol", {}, ...steps),
    el("p", {}, ADVICE[now === "defend" && hiddenIncoming(state) ? "guess" : now]),
    button("hide guide", "Hide guide", () => toggleGuide(state), "as-link"));
}
