// Showing the Workshop: the scoreboard, the chosen fighter's sheet, and their deck.

import { el } from "./api.js";
import { showGroups } from "./workshop-deck.js";
import { dots } from "./workshop-dots.js";
import { byId, capital, option, refill } from "./workshop-page.js";

const ATTRIBUTES = ["strength", "agility", "stamina"];
const percent = (share) => `${(100 * share).toFixed(1)}%`;

export function showScoreboard(shop) {
  const { answer, error } = shop.odds;
  refill("corners", shop.fighters.map((fighter, index) => corner(shop, fighter, index)));
  const [a, b] = answer?.chances ?? [];
  if (answer) byId("odds-bar").value = a.rate + b.rate ? a.rate / (a.rate + b.rate) : 0.5;
  byId("odds-bar").classList.toggle("stale", !answer);
  const faulty = shop.fighters.some((each) => each.error || each.view?.problems.length);
  const waiting = faulty ? "The odds need two legal decks." : error || "Working out the odds…";
  byId("odds").textContent = answer ? method(answer) : waiting;
}

function method({ duels, draws, mean_turns }) {
  const drawn = draws >= 0.0005 ? `, ${percent(draws)} drawn` : "";
  const turns = `${Math.round(mean_turns)} turns on average`;
  return `${duels.toLocaleString("en")} duels of steady bots, ${turns}${drawn}; 95% intervals.`;
}

function corner(shop, fighter, index) {
  const chance = shop.odds.answer?.chances[index];
  const illegal = fighter.view?.problems.length > 0;
  const range = chance ? chance.interval.map(percent).join(" to ") : "";
  return el("button",
    {
      id: `corner-${index}`, class: "corner", onclick: () => shop.choose(index),
      "aria-pressed": String(fighter === shop.fighter),
    },
    el("span", { class: "who" },
      el("small", {}, index ? "Opponent" : "You", fighter === shop.fighter ? "" : " · edit"),
      el("span", { class: "name" }, fighter.deck.character.name)),
    el("span", { class: "chance" },
      el("b", { id: `chance-${index}` }, chance ? percent(chance.rate) : "–"),
      el("small", {}, illegal ? "not legal" : range)));
}

export function showSheet({ fighter, choices }) {
  const { deck, notes, roster, picked, style } = fighter.saved;
  if (document.activeElement !== byId("name")) byId("name").value = deck.character.name;
  byId("style").value = style;
  refill("notes", notes.map((note) => el("li", {}, note)));
  byId("roster-field").hidden = roster.length < 2;
  refill("roster", roster.map(({ name, error }, index) => option(index, error ? `${name} (faulty)` : name)));
  byId("roster").value = picked;

  const trait = (key, name, label = name) => {
    const attribute = ATTRIBUTES.includes(key);
    const ratings = () => (attribute ? fighter.deck.character : fighter.deck.character.skills);
    const onchange = (rating) => {
      ratings()[key] = rating;
      fighter.rebuild();
    };
    const [value, least] = [ratings()[key] ?? 0, attribute ? 1 : 0];
    return el("div", { class: "trait" }, el("span", {}, label),
      dots({ key, label: name, value, least, most: choices.max_rating, onchange }));
  };
  refill("traits", [...ATTRIBUTES, "dodge", "melee"].map((key) => trait(key, capital(key))));
  const needed = (deck.homebrew ?? []).filter((card) => card.needs).map((card) => card.needs.skill);
  const skills = { ...Object.fromEntries(needed.map((key) => [key, capital(key)])), ...choices.skills };
  refill("skill-traits", Object.entries(skills).map(([key, name]) =>
    trait(key, name, approval(fighter, key, name, skills))));
}

function approval(fighter, key, name, skills) {
  const onchange = ({ target }) => {
    const others = fighter.deck.allow.filter((each) => each !== key && each in skills);
    fighter.deck.allow = target.checked ? [...others, key] : others;
    fighter.rebuild();
  };
  const checked = fighter.deck.allow.includes(key);
  const box = { id: `allow-${key}`, type: "checkbox", "aria-label": `Approve ${name}`, checked, onchange };
  return el("label", {}, el("input", box), name);
}

export function showDeck({ fighter, rules }) {
  const { view, deck, error } = fighter;
  const lines = (texts, kind) => texts.filter(Boolean).map((text) => el("li", { class: kind }, text));
  refill("verdict", [
    ...lines([error, ...(view?.problems ?? [])], "error"),
    ...lines(view?.warnings ?? [], "muted"),
  ]);
  byId("deck-title").textContent = `${deck.character.name}'s deck`;
  if (!view) return refill("groups", []);
  const legal = !view.problems.length;
  refill("deck-size", [
    el("b", { id: "legality", class: legal ? "legal" : "error" }, legal ? "Legal" : "Not legal"),
    ` · ${view.size} cards · Endurance ${view.deck.endurance}`,
  ]);
  showGroups(view, deck, rules, (id, by) => fighter.changeCopies(id, by));
}
