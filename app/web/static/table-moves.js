// The bar of moves. It puts into words the actions that the server lists, and offers no others.
import { el } from "./api.js";
import { grid, hiddenIncoming, marksOf } from "./table-grid.js";
import { button, counted, fill, myMove, sentence, squareNames } from "./table-parts.js";
import { SEAT } from "./table-seat.js";

export function prompt(state) {
  if (state.over) return state.outcome;
  if (!myMove(state)) return `Waiting for ${state.foe.name}…`;
  if (state.step === "discard") return `Choose ${counted(state.discards_due, "card")} to discard.`;
  const playable = state.hand.some((entry) => entry.actions.length);
  if (state.step === "attack") return playable ? "Choose your attack." : "You have no attack to play.";
  if (!playable) return `You have no ${state.defenses.length ? "further " : ""}defense to play.`;
  if (state.defenses.length) return "Play another card, or finish defending.";
  const attacks = state.attacks.map(({ card, power }) =>
    (card ? state.cards[card].name : "a hidden attack") + (power ? " (Power Attack)" : ""));
  return `Defend against ${attacks.join(" and ")}.`;
}

export function actionLabel(state, action) {
  const [verb, id, ...ways] = action.split(" ");
  if (verb === "exert") return `Exert: search ${counted(state.exertion, "card")}`;
  if (verb === "power-block") return "Exert: Power Block";
  if (verb === "pass") return passLabel(state);
  const { name, kind } = state.cards[id];
  if (verb === "discard") return `Discard ${name}`;
  if (kind === "event") return `Play ${name}`;
  const plain = { block: "Block", dodge: "Dodge" }[kind] ?? "Attack";
  return (ways.includes("power") ? "Power Attack" : plain) + (ways.includes("hidden") ? " face down" : "");
}

function passLabel(state) {
  if (state.step === "attack") return state.attacks.length ? "Finish attacking" : "Don’t attack";
  return state.defenses.length ? "Finish defending" : "Don’t defend";
}

export function drawMoves(state, choice, { move, hint, replay }) {
  const entry = state.hand.find((each) => each.card === choice.selected);
  const offer = (action, look) => button(action, actionLabel(state, action), () => move([action]),
    action === choice.hinted ? `${look} hinted` : look);
  const buttons = [];
  if (state.over) {
    const transcript = { class: "button", href: `${SEAT}/transcript`, download: "" };
    buttons.push(button("replay", "Watch the replay", replay, "primary"),
      el("a", transcript, "Download the transcript"), el("a", { class: "button", href: "/" }, "New duel"));
  } else if (myMove(state)) {
    const stuck = !state.hand.some((each) => each.actions.length);
    if (state.discards_due) buttons.push(discardButton(state, choice.discards, move));
    else if (entry) buttons.push(...entry.actions.map((action) => offer(action, "primary")));
    buttons.push(...state.other_actions.map((action) => offer(action, stuck ? "primary" : "")));
    buttons.push(button("hint", "Hint", hint));
  }
  fill("moves",
    !state.over && grid(marksOf(state, choice.selected), hiddenIncoming(state)),
    el("div", { class: "move-words" },
      state.over && el("p", { class: "verdict" }, verdict(state)),
      el("h2", { id: "prompt" }, prompt(state)),
      entry && aboutCard(state, entry),
      choice.notice && el("p", { id: "notice" }, choice.notice)),
    el("div", { class: "move-buttons" }, ...buttons));
}

function verdict(state) {
  if (state.winner === null) return "A draw";
  return state.winner === state.seat ? "Victory" : "Defeat";
}

function discardButton(state, discards, move) {
  const label = `Discard ${discards.length} of ${state.discards_due}`;
  const made = button("discard", label, () => move(discards.map((id) => `discard ${id}`)), "primary");
  made.disabled = discards.length !== state.discards_due;
  return made;
}

function aboutCard(state, entry) {
  const card = state.cards[entry.card];
  const name = el("strong", {}, `${card.name}: `);
  if (myMove(state) && entry.why_not) return el("p", { id: "why-not" }, name, sentence(entry.why_not));
  const closes = state.step === "defend" && entry.closes.length;
  return el("p", {}, name, card.text, closes ? ` Closes ${squareNames(entry.closes)}.` : "");
}
