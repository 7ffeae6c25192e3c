// The line to the server: it follows the duel, sends moves, and outlasts a lost connection.
import { api } from "./api.js";
import { sentence } from "./table-parts.js";

export const SEAT = `/api/seats/${location.pathname.split("/")[2]}`;

const pause = () => new Promise((resume) => setTimeout(resume, 1000));
const mayPass = (error) => !error.status || error.status === 429 || error.status >= 500;

/** `onState` gets each newer state once. `onTrouble` gets a message, or "" when all is well. */
export function takeSeat(onState, onTrouble) {
  let latest = null;

  function receive(state) {
    if (latest && state.version <= latest.version) return;
    latest = state;
    onState(state);
  }

  async function persist(request) {
    for (let again = false; ; again = true) {
      try {
        const state = await request(again);
        onTrouble("");
        return state;
      } catch (error) {
        const lost = mayPass(error);
        const why = error.data?.error ?? "the server is not answering";
        onTrouble(lost ? `${sentence(why)} Your duel is saved. Trying again…` : "");
        if (!lost) throw error;
        await pause();
      }
    }
  }

  async function follow() {
    while (!latest?.over) {
      // A retry does not wait for news, so the warning goes as soon as the server is back.
      const ask = (again) => api(latest && !again ? `${SEAT}?after=${latest.version}` : SEAT);
      receive(await persist(ask));
    }
  }

  async function send(actions) {
    // The version makes it safe to send again: a move that did arrive is refused as stale.
    const move = { version: latest.version, actions };
    try {
      receive(await persist(() => api(`${SEAT}/moves`, move)));
    } catch (error) {
      if (error.status !== 409) throw error;
      receive(error.data.state);
    }
  }

  follow().catch((error) => onTrouble(`This table is closed: ${error.message}.`));
  return send;
}
