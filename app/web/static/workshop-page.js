// What the Workshop's parts share: finding and refilling elements, notices and downloads.

import { el, request } from "./api.js";

export const API = "/api/workshop";
export const byId = (id) => document.getElementById(id);
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);
export const option = (value, text) => el("option", { value }, text);

/** Replace an element's children. The keyboard's place is kept, by id. */
export function refill(id, children) {
  const focused = document.activeElement;
  byId(id).replaceChildren(...children.filter(Boolean));
  if (focused?.id && !focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}

export function notify(text) {
  byId("notice").hidden = !text;
  byId("notice-text").textContent = text;
}

/** Give a button slow work: a second click is ignored, and a failure is told. */
export function onSlowClick(id, work) {
  const button = byId(id);
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    notify("");
    await work().catch((error) => notify(error.message));
    button.removeAttribute("aria-busy");
  });
}

export async function download(path, body) {
  const response = await request(`${API}/${path}`, body);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify(JSON.parse(response.headers.get("swordmaster-warnings") ?? "[]").join("\n"));
}
