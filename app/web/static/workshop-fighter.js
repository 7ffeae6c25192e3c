// One corner's fighter: the deck being worked on, and the server's latest verdict on it.

import { api } from "./api.js";
import { API } from "./workshop-page.js";

export class Fighter {
  /** The server's layout of the deck, with its problems. */
  view = null;
  error = "";
  /** Whether `view` speaks of the deck as it is now. */
  settled = false;
  #questions = 0;
  #done = Promise.resolve();

  /** `saved` survives a reload. `shop` has the `rules`, and a `changed` to call. */
  constructor(saved, shop) {
    this.saved = saved;
    this.shop = shop;
  }

  static blank(style) {
    return { deck: null, style, notes: [], roster: [], picked: 0, tuned: false, unbuilt: false };
  }

  get deck() {
    return this.saved.deck;
  }

  get legal() {
    return this.settled && !this.view.problems.length;
  }

  /** Take a fighter as the server read it: a deck is kept, and a character gets a new one. */
  take({ character, deck, notes }) {
    const owner = structuredClone(character ?? this.deck.character);
    const taken = { allow: [], cards: {}, ...structuredClone(deck), character: owner };
    Object.assign(this.saved, { deck: taken, notes, tuned: Boolean(deck), unbuilt: !deck });
    return this.refresh();
  }

  /** After a change of ratings or approvals. Cards picked by hand stay as far as is legal. */
  rebuild({ afresh = false } = {}) {
    this.saved.unbuilt = true;
    if (afresh) this.saved.tuned = false;
    return this.refresh();
  }

  async changeCopies(id, by) {
    if (this.saved.unbuilt) await this.whenSettled();
    const copies = (this.deck.cards[id] ?? 0) + by;
    if (copies < 0) return;
    this.deck.cards[id] = copies;
    this.saved.tuned = true;
    await this.refresh();
  }

  async whenSettled() {
    for (let awaited; awaited !== this.#done; ) await (awaited = this.#done);
  }

  refresh() {
    this.settled = false;
    this.#done = this.#ask(++this.#questions);
    this.shop.changed();
    return this.#done;
  }

  async #ask(question) {
    const { deck, style, tuned, unbuilt } = this.saved;
    const { character, allow, homebrew } = deck;
    const { rules } = this.shop;
    const asking = unbuilt
      ? api(`${API}/build`, { character, allow, homebrew, style, rules, old: tuned ? deck : null })
      : api(`${API}/check`, { deck, rules });
    const answer = await asking.catch((error) => error);
    if (question !== this.#questions) return;
    this.settled = !(answer instanceof Error);
    this.error = this.settled ? "" : answer.message;
    if (this.settled) {
      this.view = answer;
      Object.assign(this.saved, { deck: answer.deck, unbuilt: false });
    }
    this.shop.changed();
  }
}
