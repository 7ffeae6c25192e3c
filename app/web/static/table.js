// The Table page: it joins the server's state to what the player has selected, and redraws.
import { api } from "./api.js";
import { drawBoard, drawFighters } from "./table-board.js";
import { drawGuide, toggleGuide } from "./table-guide.js";
import { drawHand, handStop } from "./table-hand.js";
import { drawRecent, news, openLog } from "./table-log.js";
import { actionLabel, drawMoves, prompt } from "./table-moves.js";
import { announce, byId, keepingFocus, myMove, sentence } from "./table-parts.js";
import { openReplay } from "./table-replay.js";
import { SEAT, takeSeat } from "./table-seat.js";

const noChoice = () => ({ selected: null, discards: [], hinted: null, notice: "" });
const firstControl = () => (!state.over && handStop()) || byId("moves").querySelector("button");

let state = null;
let choice = noChoice();
let sending = false;
const send = takeSeat(arrive, (trouble) => {
  byId("connection").textContent = trouble;
});

function arrive(next) {
  const before = state;
  state = next;
  choice = noChoice();
  const playing = byId("hand").contains(document.activeElement) ||
    byId("moves").contains(document.activeElement);
  keepingFocus(() => {
    drawFighters(state, before);
    drawGuide(state);
    drawRecent(state);
    drawChoice();
  }, firstControl);
  // Each new decision starts from the hand, so that a second Enter cannot pass by accident.
  if (playing) firstControl()?.focus({ preventScroll: true });
  byId("table").hidden = false;
  byId("table").dataset.version = state.version;
  byId("turn").textContent = `Turn ${state.turn} · ${state.rules}`;
  document.title = `${myMove(state) ? "Your move" : "Table"} · Swordmaster`;
  const endurance = `Endurance ${state.me.endurance} to ${state.foe.endurance}.`;
  announce(`${news(state, before)} ${endurance} ${prompt(state)}`);
}

function drawChoice() {
  drawBoard(state, choice.selected);
  drawHand(state, choice, { choose, browse });
  drawMoves(state, choice, { move, hint, replay: () => openReplay(state).catch(complain) });
}

function change(changes) {
  choice = { ...choice, notice: "", hinted: null, ...changes };
  keepingFocus(drawChoice, firstControl);
  if (choice.notice) announce(choice.notice);
}

function complain(error) {
  change({ notice: sentence(error.message) });
}

function browse(entry) {
  change({ selected: entry.card });
}

/** When discarding, each press marks one more copy, and a press with none left to mark clears them. */
function choose({ card, copies }) {
  if (!state.discards_due) return change({ selected: card });
  const others = choice.discards.filter((id) => id !== card);
  const marked = choice.discards.length - others.length;
  const full = choice.discards.length === state.discards_due;
  if (marked === copies || (marked && full)) return change({ selected: card, discards: others });
  return change({ selected: card, discards: [...choice.discards.slice(full ? 1 : 0), card] });
}

async function move(actions) {
  if (sending) return;
  sending = true;
  byId("moves").setAttribute("aria-busy", "true");
  await send(actions).catch(complain);
  byId("moves").removeAttribute("aria-busy");
  sending = false;
  // On a phone the hand is long, and what came of the move is above it.
  if (byId("fighters").getBoundingClientRect().top < 0) byId("fighters").scrollIntoView();
}

async function hint() {
  const asked = state;
  change({ notice: "Thinking…" });
  try {
    const { action } = await api(`${SEAT}/hint`);
    if (state !== asked) return;
    const card = action.split(" ")[1] ?? null;
    const label = actionLabel(state, action);
    const name = card ? state.cards[card].name : "";
    const notice = `Hint: ${label}${label.includes(name) ? "" : ` with ${name}`}.`;
    change({ selected: card, hinted: action, notice });
  } catch (error) {
    if (state === asked) complain(error);
  }
}

byId("show-log").addEventListener("click", () => state && openLog(state));
byId("show-guide").addEventListener("click", () => state && toggleGuide(state));
