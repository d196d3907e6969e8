// Every choice lives in the page's address, as in #study?attacker=dakkajet&arcs=false, so a link reproduces it.

/** @returns {[string, URLSearchParams]} */
function parts() {
  const [tab, ...query] = location.hash.slice(1).split("?");
  return [tab === "study" ? "study" : "play", new URLSearchParams(query.join("?"))];
}

export const tab = () => parts()[0];
export const chosen = (name) => parts()[1].get(name);
export const linkTo = (page, choices = parts()[1]) => `#${page}${choices.size ? "?" : ""}${choices}`;

// A value of null forgets the choice.
export function choose(changes) {
  const [page, choices] = parts();
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) choices.delete(name);
    else choices.set(name, value);
  }
  history.replaceState(null, "", linkTo(page, choices));
  dispatchEvent(new Event("hashchange"));
}

// A match is at #match/ID, and the replay of its second game at #match/ID/2, or #match/ID/2/5 for the fifth step.
export const matchLink = (id, game, step) => ["#match", id, game, step].filter(Boolean).join("/");

export function place() {
  const [, id, game, step] = location.hash.match(/^#match\/([\w-]+)(?:\/(\d+))?(?:\/(\d+))?/) ?? [];
  const page = id ? "match" : location.hash.startsWith("#match") ? "matches" : tab();
  return { page, id, game: Number(game ?? 0), step: Number(step ?? 0) };
}
