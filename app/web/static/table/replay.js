// Afterwards: the chance to win turn by turn, the choices that cost most, and both hands.

import { api, useAnswer } from "../shared/api.js";
import { Dialog, Squares } from "../shared/controls.js";
import { html, percent, useState } from "../shared/view.js";
import { Grid, marksOf } from "./board.js";
import { hyphenated } from "./hand.js";
import { nameOf } from "./log.js";
import { SEAT } from "./seat.js";

const [WIDTH, HEIGHT, LEFT] = [600, 150, 40];

export function Replay({ seat: { state }, close }) {
  const replay = useAnswer(() => api(`${SEAT}/replay`), "once");
  const review = useAnswer(() => api(`${SEAT}/review`), "once");
  const [turn, setTurn] = useState(1);
  const turns = replay.value?.turns ?? [];
  const go = (to) => setTurn(Math.max(1, Math.min(turns.length, to)));
  return html`<${Dialog} title="Replay" close=${close} wide>
    <p>${state.outcome}</p>
    <h3>Your chance to win, as an expert sees it</h3>
    ${
      review.value
        ? html`<${Chart} ...${review.value} turn=${turn} go=${go} /><${Slips} slips=${review.value.slips} go=${go} />`
        : html`<p class="muted" role="status">${review.error?.message ?? "The expert is going over your choices…"}</p>`
    }
    <p class="error">${replay.error?.message}</p>
    ${
      turns.length > 0 &&
      html`<div class="stepper">
        <button onClick=${() => go(turn - 1)} aria-disabled=${turn === 1}>Back</button>
        <input type="range" aria-label="Turn" min="1" max=${turns.length} value=${turn} onInput=${(event) => go(Number(event.target.value))} />
        <button onClick=${() => go(turn + 1)} aria-disabled=${turn === turns.length}>Next</button>
      </div>
      <${Turn} state=${state} number=${turn} turn=${turns[turn - 1]} isLast=${turn === turns.length} />`
    }
  <//>`;
}

function Chart({ chances, slips, turn, go }) {
  const x = (number) => LEFT + ((WIDTH - LEFT - 8) * (number - 1)) / (chances.length - 1);
  const y = (chance) => 8 + (HEIGHT - 16) * (1 - chance);
  const line = chances.map((chance, place) => `${x(place + 1)},${y(chance)}`).join(" ");
  function onClick(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      event.currentTarget.getScreenCTM().inverse(),
    );
    const along = (point.x - LEFT) / (WIDTH - LEFT - 8);
    go(Math.round(1 + along * (chances.length - 1)));
  }
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" onClick=${onClick}
      aria-label="Your chance in each turn: ${chances.map(percent).join(", ")}">
      ${[0, 0.5, 1].map((share) => html`<path d="M${LEFT} ${y(share)}H${WIDTH}" /><text x=${LEFT - 4} y=${y(share) + 4}>${percent(share)}</text>`)}
      <polygon points="${x(1)},${y(0)} ${line} ${x(chances.length)},${y(0)}" /><polyline points=${line} />
      <path class="now" d="M${x(turn)} 0V${HEIGHT}" />
      ${slips.map((slip) => html`<circle cx=${x(slip.turn)} cy=${y(chances[slip.turn - 1])} r="6" />`)}
    </svg>
    <p class="muted">Turn ${turn}: ${percent(chances[turn - 1])}.</p>`;
}

function Slips({ slips, go }) {
  if (!slips.length)
    return html`<p>For all that you could know, none of your choices cost much.</p>`;
  return html`<h3>What cost most, for all that you could know</h3>
    <ul class="plain slips">${slips.map(
      ({ turn, played, better, cost }) => html`<li>
      <button class="quiet" onClick=${() => go(turn)}>Turn ${turn}</button>
      <span>You chose ${played}. Better was ${better}, by about ${Math.round(100 * cost)} points in 100.</span>
    </li>`,
    )}</ul>`;
}

function Turn({ state, number, turn, isLast }) {
  const name = nameOf(state, turn.fighter);
  return html`<div class="replayed" aria-live="polite">
      <${Grid} name=${name} marks=${turn.blow ? { ...marksOf(state, turn.blow), key: number } : {}} />
      <p><b>Turn ${number}, ${name}:</b> ${turn.lines.join(" ")} ${isLast && html`<b>${state.outcome}</b>`}</p>
      <${Grid} name=${nameOf(state, 1 - turn.fighter)} marks=${{ key: number, aimed: turn.attacks.flatMap((card) => state.cards[card].squares) }} />
    </div>
    ${turn.hands.map(
      (hand, seat) => html`<div>
      <p class="muted"><b>${nameOf(state, seat)}</b>, Endurance ${turn.endurance[seat]}, ${seat === turn.fighter ? "began the turn with" : "holds"}:</p>
      <ul class="plain held">${[...new Set(hand)].map((card) => html`<${Held} card=${state.cards[card]} copies=${hand.filter((each) => each === card).length} />`)}</ul>
    </div>`,
    )}`;
}

function Held({ card: { name, kind, squares }, copies }) {
  return html`<li class="chip ${kind}" title=${name}>
    ${squares.length > 0 && html`<${Squares} on=${squares} />`}
    <span class=${kind === "attack" || kind === "block" ? "visually-hidden" : ""}>${hyphenated(name)}</span>
    ${copies > 1 && html`<small>×${copies}</small>`}
  </li>`;
}
