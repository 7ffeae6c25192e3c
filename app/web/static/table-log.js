// The duel in words: the latest turns, the whole log, and what is new for a screen reader.
import { el } from "./api.js";
import { fighterAt, fill, openSheet } from "./table-parts.js";

const told = (state) => state.log.filter((turn) => turn.lines.length);
const HURTS = /: \d+ damage\.$/;

export function turnTold(state, { turn, fighter, lines }) {
  const who = fighterAt(state, fighter).name + (fighter === state.seat ? " (you)" : "");
  const spans = lines.map((line) => el("span", { class: HURTS.test(line) ? "hurts" : "" }, `${line} `));
  return el("div", { class: "told" }, el("h3", {}, `Turn ${turn} · ${who}`), el("p", {}, ...spans));
}

function turnsTold(state, turns) {
  return turns.length ? turns.map((turn) => turnTold(state, turn)) : [el("p", {}, "The blades are drawn.")];
}

export function drawRecent(state) {
  fill("recent", el("h2", {}, "Just now"), ...turnsTold(state, told(state).slice(-2)));
}

export function openLog(state) {
  openSheet("Log, latest first", ...turnsTold(state, told(state).reverse()));
}

export function news(state, before) {
  const known = new Map(before?.log.map(({ turn, lines }) => [turn, lines]));
  return told(state).slice(-3).flatMap(({ turn, fighter, lines }) => {
    const fresh = lines.filter((line, index) => line !== known.get(turn)?.[index]);
    return fresh.length ? [`${fighterAt(state, fighter).name}:`, ...fresh] : [];
  }).join(" ");
}
