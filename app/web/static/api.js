// What every page needs: asking the server, and making elements in which text stays text.

/** GET, or POST if there is a body: a Blob as it is, anything else as JSON. */
export async function request(path, body) {
  const raw = body instanceof Blob;
  const post = {
    method: "POST",
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
    body: raw ? body : JSON.stringify(body),
  };
  let response;
  try {
    response = await fetch(path, body === undefined ? {} : post);
  } catch {
    throw failure("The server does not answer. Is `swordmaster serve` still running?", 0, {});
  }
  if (response.ok) return response;
  const data = await response.json().catch(() => ({}));
  throw failure(data.error ?? `The server answered ${response.status}.`, response.status, data);
}

/** The answer's JSON. A failure is an Error with the server's message, `status` and `data`. */
export async function api(path, body) {
  const response = await request(path, body);
  return response.status === 204 ? null : response.json();
}

function failure(message, status, data) {
  return Object.assign(new Error(message), { status, data });
}

/**
 * An element. `props` holds attributes ("class", "aria-label"), listeners ("onclick") and
 * properties ("value", "className"). Children may be nested in arrays; null and false are skipped.
 */
export function el(tag, props, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
    else if (name === "dataset") Object.assign(element.dataset, value);
    else if (name in element) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}
