// The odds of the two decks. One question is out at a time, and only the latest answer counts.

import { api } from "./api.js";
import { API } from "./workshop-page.js";

const PAUSE_MS = 250;

export class Odds {
  answer = null;
  error = "";
  #wanted = "null";
  #asking = false;
  #timer;

  constructor(onchange) {
    this.onchange = onchange;
  }

  /** `question` holds the decks and rules, or is null while there are not two legal decks. */
  want(question) {
    const wanted = JSON.stringify(question);
    if (wanted === this.#wanted && !this.error) return;
    [this.#wanted, this.answer, this.error] = [wanted, null, ""];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
  }

  async #ask() {
    const asked = this.#wanted;
    if (this.#asking || asked === "null" || this.answer) return;
    this.#asking = true;
    const outcome = await api(`${API}/odds`, JSON.parse(asked)).then(
      (answer) => ({ answer }),
      (error) => ({ error: error.message }),
    );
    this.#asking = false;
    if (asked !== this.#wanted) return this.#ask();
    Object.assign(this, outcome);
    this.onchange();
  }
}
