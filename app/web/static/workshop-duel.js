// From the Workshop to the table.

import { api, el } from "./api.js";
import { byId, refill } from "./workshop-page.js";

export async function duel(decks, rules, opponent) {
  const { seats } = await api("/api/duels", { decks, rules, opponent });
  if (opponent !== "human") return location.assign(seats[0]);
  refill("seats", seats.map((path, index) => seat(path, decks[index].character.name, index)));
  byId("loopback").hidden = !/^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  byId("sit").href = seats[0];
  byId("links").showModal();
}

function seat(path, name, index) {
  const href = new URL(path, location).href;
  const link = el("input", { value: href, readOnly: true, onfocus: () => link.select() });
  const copy = el("button", { "aria-live": "polite" }, "Copy");
  copy.addEventListener("click", async () => {
    link.select();
    // Over plain HTTP, only loopback has the clipboard API.
    const copied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
    copy.textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
  });
  return el("div", { class: "row" },
    el("label", { class: "field" }, `${index ? "Your friend's" : "Your"} seat: ${name}`, link),
    copy);
}
