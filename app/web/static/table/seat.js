// This page's place at a duel: the latest state, and the move that is being put together or sent.

import { api, pause, usePolling } from "../shared/api.js";
import { keepLink } from "../shared/remembered.js";
import { useRef, useState } from "../shared/view.js";

export const SEAT = location.pathname
  .replace("/table/", "/api/seats/")
  .replace(/^\/watch/, "/api/watch");
const PATIENCE = 6; // seconds
const NO_DRAFT = { chosen: [], actions: [], further: [], words: "", caution: null };

export const pictureOf = (card, owner) =>
  `${SEAT}/cards/${encodeURIComponent(card)}.png?of=${owner}`;
/** The seat of `state.me`. A spectator looks from the first. */
export const ownSeat = (state) => state.seat ?? 0;
export const isMyMove = (state) => !state.over && state.active === state.seat;

export function spelled({ verb, card, power, hidden }) {
  return [verb, card, power && "power", hidden && "hidden"].filter(Boolean).join(" ");
}

export function useSeat() {
  const [, redraw] = useState();
  const now = useRef({
    state: null,
    draft: NO_DRAFT,
    note: "",
    sending: false,
    trouble: null,
    queue: Promise.resolve(),
  }).current;
  const update = (changes) => redraw({ ...Object.assign(now, changes) });

  function show(state) {
    if (!state || state.version <= (now.state?.version ?? -1)) return;
    update({ state, draft: NO_DRAFT, note: "" });
    remember(state);
  }

  // Short requests, since a browser lets one server hold only six open at a time.
  usePolling(async () => {
    try {
      show(await api(`${SEAT}?unless=${now.state?.version}`, undefined, PATIENCE));
      if (now.trouble && !now.sending) update({ trouble: null });
    } catch (trouble) {
      update({ trouble });
      return [404, 410].includes(trouble.status) ? 0 : 2;
    }
    return now.state.opponent === "human" || now.state.seat === null ? 0.6 : 2;
  });

  /** Taps are answered in order, and those that were meant for an earlier position are dropped. */
  function inTurn(work) {
    const { version } = now.state;
    now.queue = now.queue
      .then(() => version === now.state.version && work())
      .catch((error) => {
        show(error.data?.state);
        update({ note: error.status === 409 ? "" : error.message });
      });
  }

  async function redraft(chosen, add) {
    const { version } = now.state;
    const draft = await api(`${SEAT}/draft`, { version, chosen, add }, PATIENCE);
    if (version === now.state.version) update({ draft, note: draft.refused ?? "" });
  }

  const chosen = () => now.draft.chosen.map(spelled);

  /** A card that cannot be chosen once more is taken back. */
  async function tap(action) {
    const before = chosen();
    const held = now.draft.chosen.findLastIndex(
      (each) => (each.card ?? each.verb) === action.split(" ").at(-1),
    );
    await redraft(before, action);
    if (held >= 0 && now.draft.chosen.length <= before.length)
      await redraft(before.filter((_, at) => at !== held));
  }

  async function send() {
    const move = { version: now.state.version, actions: now.draft.actions };
    if (!move.actions.length) return;
    update({ sending: true });
    while (now.sending && move.version === now.state.version) {
      try {
        show(await api(`${SEAT}/moves`, move, 3 * PATIENCE));
      } catch (trouble) {
        if (trouble.status) {
          update({ sending: false });
          throw trouble;
        }
        update({ trouble });
        await pause(1);
      }
    }
    update({ sending: false, trouble: null });
  }

  async function hint() {
    const { actions, chance, reason } = await api(`${SEAT}/hint`);
    await redraft(actions.length > 1 ? actions.filter((each) => each !== "pass") : actions);
    update({ draft: { ...now.draft, hint: { chance, reason } } });
  }

  const unlessSending =
    (work) =>
    (...given) =>
      now.sending || inTurn(() => work(...given));
  return {
    ...now,
    tap: unlessSending(tap),
    send: unlessSending(send),
    hint: unlessSending(hint),
    takeBack: unlessSending((place) => redraft(chosen().filter((_, at) => at !== place))),
    flip: unlessSending((place, way) =>
      redraft(
        now.draft.chosen.map((each, at) =>
          spelled(at === place ? { ...each, [way]: !each[way] } : each),
        ),
      ),
    ),
    stopSending: () => update({ sending: false }),
    giveUp: () => inTurn(async () => show(await api(`${SEAT}/yield`, {}))),
    rematch: () => inTurn(async () => location.assign((await api(`${SEAT}/rematch`, {})).rematch)),
  };
}

function remember(state) {
  const title =
    state.opponent === "tutor" ? "The first duel" : `${state.me.name} against ${state.foe.name}`;
  const result = state.winner === null ? "drawn" : state.winner === state.seat ? "won" : "lost";
  const status = state.seat === null ? "watching" : state.over ? result : `turn ${state.turn}`;
  keepLink("duels", location.pathname, { title, status });
  document.title = `${isMyMove(state) ? "Your move · " : ""}${title}`;
}
