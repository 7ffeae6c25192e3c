// What this browser keeps. Storage may be full or switched off; the pages work without it.

const MOST_LINKS = 40;
const FORMAT = 1;

export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`swordmaster.${name}`));
  } catch {
    return null;
  }
}

export function recall(name, otherwise) {
  const kept = stored(name);
  return kept?.format === FORMAT ? kept.value : otherwise;
}

export function keep(name, value) {
  try {
    localStorage.setItem(`swordmaster.${name}`, JSON.stringify({ format: FORMAT, value }));
  } catch {
    // It then lasts until the page is closed.
  }
}

/** Put a duel or a chronicle at the head of its list, with what is newly known of it. */
export function keepLink(list, link, facts) {
  const known = recall(list, []);
  const entry = { ...known.find((each) => each.link === link), ...facts, link };
  keep(list, [entry, ...known.filter((each) => each.link !== link)].slice(0, MOST_LINKS));
}

export function forgetLink(list, link) {
  keep(
    list,
    recall(list, []).filter((each) => each.link !== link),
  );
}
