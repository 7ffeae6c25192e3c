// The chronicle as the server has it, and this page's changes on their way there.

import { api, pause, usePolling } from "../shared/api.js";
import { keep, keepLink, recall, stored } from "../shared/remembered.js";
import { useEffect, useRef, useState } from "../shared/view.js";

export const HOME = location.pathname.replace("/chronicle/", "/api/chronicles/");
const PATIENCE = 10; // seconds

const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");

export function useChronicle() {
  const [, redraw] = useState();
  const now = useRef({
    state: null,
    chosen: null,
    waiting: 0,
    away: false,
    notice: null,
    queue: Promise.resolve(),
  }).current;
  const update = (changes) => redraw({ ...Object.assign(now, changes) });
  const tell = (text, bad = false) => update({ notice: text && { text, bad } });

  function show(state) {
    if (!state || state.version < (now.state?.version ?? 0)) return;
    update({ state });
    keepLink("chronicles", location.pathname, { title: state.name });
    document.title = `${state.name} · Swordmaster`;
  }

  usePolling(async () => {
    if (now.waiting) return 1;
    try {
      const { chosen } = now;
      const state = await api(
        `${HOME}?fighter=${chosen}&version=${now.state?.version}`,
        undefined,
        PATIENCE,
      );
      if (chosen === now.chosen) show(state);
      if (now.away) update({ away: false });
    } catch (error) {
      update({ away: true });
      if (error.status) tell(error.message, true);
      if (error.status === 404) return 0;
    }
    return 2;
  });

  /** Requests go one at a time, each until it is answered. Its id keeps it from counting twice. */
  function send(path, body, query = {}, seconds = PATIENCE) {
    const request = newId();
    async function untilAnswered() {
      for (;;) {
        const asked = new URLSearchParams({ ...query, request, fighter: now.chosen });
        try {
          return await api(
            `${HOME}${path}?${asked}`,
            typeof body === "function" ? body() : body,
            seconds,
          );
        } catch (error) {
          if (error.status) throw error;
          update({ away: true });
          await pause(1);
        }
      }
    }
    update({ waiting: now.waiting + 1 });
    const answer = now.queue.then(untilAnswered).then((state) => {
      if (state.fighter && state.last_id > (now.state?.last_id ?? Infinity))
        update({ chosen: state.fighter.id });
      show(state);
      return state;
    });
    now.queue = answer
      .catch(() => {})
      .then(() => update({ waiting: now.waiting - 1, away: false }));
    return answer;
  }

  /** Gives whether it was done. A refusal is shown. */
  function shown(sent) {
    if (now.notice?.bad) tell(null);
    return sent.then(
      () => true,
      (error) => Boolean(tell(error.message, true)),
    );
  }

  /** Each is read by itself, so that one bad file spoils no other. */
  async function read(files, form) {
    const failures = [];
    let added = 0;
    for (const file of files) {
      const before = now.state.last_id;
      await send("/sheets", file, { name: file.name ?? "", form }, 60).then(
        (state) => {
          added += state.last_id - before;
        },
        (error) => failures.push(error.message),
      );
    }
    const joined = added ? [`${added} joined the cast.`] : [];
    tell([...joined, ...failures].join("\n"), failures.length > 0);
    return !failures.length;
  }

  const isOpen = Boolean(now.state);
  useEffect(() => {
    const earlier = stored("workshop");
    if (!isOpen || !earlier || recall("carried-over", false)) return;
    shown(send("/carry-over", { stored: earlier })).then((done) => {
      if (!done) return;
      keep("carried-over", true);
      keep("printing", {
        paper: earlier.settings?.paper,
        backs: earlier.settings?.backs,
        ...recall("printing", {}),
      });
      tell("Your fighters from the earlier Workshop have joined the cast.");
    });
  }, [isOpen]);

  useEffect(
    () =>
      addEventListener(
        "beforeunload",
        (event) => now.away && now.waiting && event.preventDefault(),
      ),
    [],
  );

  function choose(chosen) {
    update({ chosen });
    return shown(send("", undefined));
  }

  return {
    ...now,
    tell,
    read,
    choose,
    change: (change) => shown(send("/changes", { change })),
    step: (by) => shown(send("/steps", () => ({ by, version: now.state.version }))),
    upload: (file) =>
      api(`${HOME}/pictures?name=${encodeURIComponent(file.name)}`, file).then(
        ({ picture }) => picture,
        (error) => tell(error.message, true),
      ),
  };
}

/** The address changes with all that the picture depends on. */
export function pictureOf(state, card, fighter) {
  const looks = fighter
    ? [card === "-" && fighter.key, fighter.weapon, ...Object.values(fighter.looks)]
    : [];
  const version = encodeURIComponent([state.terms, state.pictures[card], ...looks].join());
  return `${HOME}/cards/${encodeURIComponent(card)}.png?fighter=${fighter?.id}&v=${version}`;
}
