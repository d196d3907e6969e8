// Army lists from BattleScribe and New Recruit, chosen or dropped.

import { button } from "./controls.js";
import { portable, toHangar } from "./hangar.js";
import { lean } from "./plan.js";
import { element } from "./redraw.js";

// An error's cause is the file, if sending it again may work.
async function read(file, most) {
  if (file.size > most) throw new Error(`larger than the limit of ${most >> 20} MB`);
  const request = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file };
  const response = await fetch("/v1/armies", request).catch(() => {
    throw new Error("it could not be sent. Is flyer serve still running?", { cause: file });
  });
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw new Error(answer.detail.replace(/^body: /, ""), { cause: response.status >= 500 && file });
  return answer;
}

/**
 * The parts of a panel that takes a list: the attributes that let one be dropped on it, its button, and its account of
 * the last list. Each flyer goes into the hangar, and `use` gets their lines.
 */
export function armyList(planner, key, use) {
  const tell = (account) => {
    planner.imports[key] = account;
    planner.draw();
    return account;
  };

  async function take(file) {
    const reading = tell({ headline: `Reading ${file.name}…` });
    const army = await read(file, planner.menu.army_bytes).catch((error) => ({ error }));
    if (planner.imports[key] !== reading) return;
    if (army.error) {
      tell({ headline: `${file.name}: ${army.error.message}`, isWrong: true, file: army.error.cause });
      return;
    }
    const { name, flyers, skipped, notes } = army;
    for (const flyer of flyers) toHangar(flyer.name, flyer.points, portable(flyer.line));
    const found = flyers.length === 1 ? "1 flyer, which is" : `${flyers.length} flyers, which are`;
    const headline = `${name}: ${flyers.length ? `${found} in your hangar too` : "no flyer could be read"}.`;
    tell({ headline, isWrong: !flyers.length, skipped, notes });
    if (flyers.length && planner.form.checkVisibility()) use(flyers.map(({ line }) => lean(line)));
  }

  const onchange = ({ target }) => {
    if (target.files.length) take(target.files[0]);
    target.value = "";
  };
  const dropping = {
    ondragover(event) {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.currentTarget.classList.add("dropping");
    },
    ondragleave: ({ currentTarget }) => currentTarget.classList.remove("dropping"),
    ondrop(event) {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      take(event.dataTransfer.files[0]);
    },
  };
  const title = "A list from BattleScribe or New Recruit. You can also drop one here.";
  const chooser = element("label", { class: "quiet file", title }, element("input", { type: "file", class: "unseen", onchange }), "Import an army list");
  const { headline, isWrong, file, skipped = [], notes = [] } = planner.imports[key] ?? {};
  const list = (caption, items) =>
    items.length > 0 && element("div", {}, element("b", {}, caption), element("ul", {}, items.map((item) => element("li", {}, item))));
  const account = element(
    "div",
    { class: "imported", role: "status", hidden: !headline },
    element("p", { class: isWrong && "wrong" }, headline),
    list("Skipped", skipped),
    list("Assumed or left out", notes),
    element("div", { class: "tools" }, file && button("Try again", () => take(file)), button("Dismiss", () => tell(undefined))),
  );
  return { dropping, chooser, account };
}
