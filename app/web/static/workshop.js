// The Workshop: two fighters, what the controls do to them, and keeping it all over a reload.

import { api } from "./api.js";
import { duel } from "./workshop-duel.js";
import { Fighter } from "./workshop-fighter.js";
import { Odds } from "./workshop-odds.js";
import { API, byId, capital, download, notify, onSlowClick, option, refill } from "./workshop-page.js";
import { showDeck, showScoreboard, showSheet } from "./workshop-show.js";

const STORE = "swordmaster.workshop";
const FORMAT = 1;
const SETTINGS = ["rules", "bot", "paper", "backs"];
const FIRST_FIGHTERS = ["Mara Voss", "Big Oda"];

const shop = {
  choices: null,
  fighters: [],
  chosen: 0,
  odds: new Odds(() => showScoreboard(shop)),
  get fighter() {
    return this.fighters[this.chosen];
  },
  get rules() {
    return byId("rules").value;
  },
  get decks() {
    return this.fighters.map((fighter) => fighter.deck);
  },
  choose(index) {
    this.chosen = index;
    byId("sheet-error").textContent = "";
    byId("name").blur();
    this.changed();
  },
  changed() {
    if (!this.decks.every(Boolean)) return;
    const ready = this.fighters.every((fighter) => fighter.legal);
    this.odds.want(ready ? { decks: this.decks, rules: this.rules } : null);
    for (const show of [showScoreboard, showSheet, showDeck]) show(this);
    save();
  },
};

function save() {
  const settings = Object.fromEntries(SETTINGS.map((id) => [id, byId(id).value]));
  const fighters = shop.fighters.map((fighter) => fighter.saved);
  try {
    localStorage.setItem(STORE, JSON.stringify({ format: FORMAT, settings, fighters, chosen: shop.chosen }));
  } catch {
    // Storage may be full or switched off; the page works without it.
  }
}

function stored() {
  try {
    const kept = JSON.parse(localStorage.getItem(STORE));
    return kept.format === FORMAT && kept.fighters.every((each) => each.deck.character) ? kept : null;
  } catch {
    return null;
  }
}

function begin() {
  const { rules, styles, examples } = shop.choices;
  refill("rules", rules.map((name) => option(name, capital(name))));
  refill("style", styles.map((name) => option(name, capital(name))));
  refill("example", [option("", "Choose…"), ...examples.map(({ name }, index) => option(index, name))]);
  byId("bot").value = "steady";
  const kept = stored();
  if (kept) {
    for (const id of SETTINGS) byId(id).value = kept.settings[id];
    shop.chosen = kept.chosen;
    shop.fighters = kept.fighters.map((saved) => new Fighter(saved, shop));
    for (const fighter of shop.fighters) fighter.refresh();
    return;
  }
  shop.fighters = FIRST_FIGHTERS.map(() => new Fighter(Fighter.blank(styles[0]), shop));
  FIRST_FIGHTERS.forEach((name, index) =>
    shop.fighters[index].take(examples.find((each) => each.name === name) ?? examples[index]));
}

let readings = 0;

async function read(blob, name = "") {
  const [fighter, reading] = [shop.fighter, ++readings];
  byId("sheet-error").textContent = "";
  byId("read").setAttribute("aria-busy", "true");
  const answer = await api(`${API}/read?${new URLSearchParams({ name })}`, blob).catch((error) => error);
  if (reading !== readings) return;
  byId("read").removeAttribute("aria-busy");
  if (answer instanceof Error) byId("sheet-error").textContent = answer.message;
  else pick(fighter, answer.fighters, 0);
}

/** A faulty sheet leaves the fighter as they were. */
function pick(fighter, roster, picked) {
  Object.assign(fighter.saved, { roster, picked });
  byId("sheet-error").textContent = roster[picked].error ?? "";
  if (roster[picked].error) shop.changed();
  else fighter.take(roster[picked]);
}

const on = (id, type, listener) => byId(id).addEventListener(type, listener);
const readText = () => read(new Blob([byId("sheet").value]));

/** Take what is dropped or pasted anywhere but in a one-line field. */
function receive(event, carried) {
  const [file, text] = [carried.files[0], carried.getData("text/plain")];
  if (!file && (!text.trim() || event.target.matches?.("input"))) return;
  // Spreadsheets paste a picture of their cells beside the text.
  if (file && !(text && file.type.startsWith("image/"))) {
    event.preventDefault();
    return read(file, file.name);
  }
  const box = byId("sheet");
  if (event.type === "paste" && event.target === box) return setTimeout(readText);
  event.preventDefault();
  box.value = text;
  readText();
}

function listenForSheets() {
  on("read", "click", readText);
  on("choose", "click", () => byId("file").click());
  on("file", "change", ({ target }) => {
    const [file] = target.files;
    if (file) read(file, file.name).then(() => (target.value = ""));
  });
  on("roster", "change", ({ target }) => pick(shop.fighter, shop.fighter.saved.roster, Number(target.value)));
  on("example", "change", ({ target }) => target.value && pick(shop.fighter, [shop.choices.examples[target.value]], 0));
  on("example", "blur", ({ target }) => (target.value = ""));
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragstart", (event) => event.target.matches?.("img") && event.preventDefault());
}

function listenForEdits() {
  on("name", "input", ({ target }) => {
    shop.fighter.deck.character.name = target.value.trim() || "Fighter";
    shop.fighter.refresh();
  });
  on("style", "change", ({ target }) => {
    shop.fighter.saved.style = target.value;
    shop.fighter.rebuild({ afresh: true });
  });
  on("refill", "click", () => shop.fighter.rebuild({ afresh: true }));
  on("rules", "change", () => shop.fighters.forEach((each) => (each.saved.tuned ? each.refresh() : each.rebuild())));
  for (const id of SETTINGS) on(id, "change", save);
}

function listenForOrders() {
  const order = (id, work) =>
    onSlowClick(id, async () => {
      await Promise.all(shop.fighters.map((fighter) => fighter.whenSettled()));
      await work();
    });
  const layout = () => ({ paper: byId("paper").value, backs: byId("backs").value });
  order("pdf", () => download("pdf", { deck: shop.fighter.deck, rules: shop.rules, ...layout() }));
  order("deck-file", () => download("deck-file", { deck: shop.fighter.deck }));
  for (const game of ["fencing-pdf", "dirllar-pdf"]) order(game, () => download(game, layout()));
  order("duel-bot", () => duel(shop.decks, shop.rules, byId("bot").value));
  order("duel-friend", () => duel(shop.decks, shop.rules, "human"));
}

on("dismiss", "click", () => notify(""));
try {
  shop.choices = await api(`${API}/choices`);
  begin();
  listenForSheets();
  listenForEdits();
  listenForOrders();
} catch (error) {
  notify(error.message);
}
