// The deck as cards, in the groups that the server lays out.

import { el, request } from "./api.js";
import { API, refill } from "./workshop-page.js";

const pictures = new Map();

export function showGroups(view, deck, rules, change) {
  const section = (group) => {
    const count = el("span", { class: group.held > group.most ? "tally over" : "tally" },
      `${group.held} of ${group.most}`);
    const tiles = group.cards.map((card) =>
      tile(card, deck.cards[card.id] ?? 0, rules, group.fixed ? null : change));
    return el("section", { class: group.fixed ? "group fixed" : "group" },
      el("h3", {}, group.title, count, el("small", { class: "muted" }, group.reason)),
      el("ul", { class: "cards" }, tiles));
  };
  refill("groups", view.groups.map(section));
}

function tile(card, copies, rules, change) {
  const step = (by, word, sign) =>
    el("button", {
      id: `${word}-${card.id}`,
      "aria-label": `One ${word} ${card.name}`,
      "aria-disabled": String(copies + by < 0), // a disabled button would lose the keyboard's place
      onclick: () => change(card.id, by),
    }, sign);
  const count = el("b", { id: `copies-${card.id}` }, `× ${copies}`);
  return el("li", { class: copies ? "card" : "card absent" },
    picture(card, rules),
    el("div", { class: "stepper" }, change ? [step(-1, "fewer", "−"), count, step(1, "more", "+")] : count));
}

/** Pictures are kept from one showing to the next, so that they never flicker. */
function picture(card, rules) {
  const key = JSON.stringify([card, rules]);
  if (pictures.has(key)) return pictures.get(key);
  const forget = () => pictures.delete(key);
  const image = el("img", { alt: card.text, title: card.text, onerror: forget });
  pictures.set(key, image);
  if (card.homebrew) {
    request(`${API}/card`, { card: card.homebrew, rules })
      .then(async (response) => (image.src = URL.createObjectURL(await response.blob())))
      .catch(forget);
  } else {
    image.src = `${API}/cards/${rules}/${card.id}.png`;
  }
  return image;
}
