// The dialog in which a datasheet is typed or pasted. Its text is kept at each key, however the dialog is left.

import { call } from "../api.js";
import { html } from "../dom.js";
import { keep, kept } from "./kept.js";

const DRAFTS = "drafts";

/** `earlier` is the text to edit, or null for a new one that is based on a roster flyer. */
export function typeDatasheet(planner, earlier, basedOn, use) {
  const origin = earlier ?? "";
  const keepDraft = (draft) => {
    const others = kept(DRAFTS, []).filter(([from]) => from !== origin);
    keep(DRAFTS, draft === null ? others : [...others, [origin, draft]]);
  };
  const draft = new Map(kept(DRAFTS, [])).get(origin);
  const text = html(
    "textarea",
    { rows: 12, spellcheck: "false", autocapitalize: "off", "aria-label": "Datasheet", oninput: () => keepDraft(text.value) },
    draft || earlier || `name: My flyer\nbased_on: ${basedOn}\npursuit: 4\nagility: 3\nbs: 4\n`,
  );
  const problem = html("p", { class: "wrong", role: "alert" });

  async function onsubmit(event) {
    event.preventDefault();
    const typed = text.value;
    try {
      const sheet = await call("POST", "datasheets", planner.withinLimit({ text: typed }));
      if (typed !== text.value || !dialog.open) return;
      dialog.close();
      use(typed, sheet);
      keepDraft(null);
    } catch (error) {
      if (typed === text.value) problem.textContent = error.message;
    }
  }

  const dialog = html(
    "dialog",
    { class: "typing panel", "aria-label": "Type a datasheet", onclose: () => dialog.remove() },
    html(
      "form",
      { onsubmit },
      html("h2", {}, "Type or paste a datasheet"),
      html("p", { class: "note" }, "YAML or JSON, as the book prints it. Whatever you leave out comes from ", html("code", {}, "based_on"), ". Your text is kept if you close this."),
      text,
      problem,
      html(
        "div",
        { class: "buttons" },
        html("button", { class: "quiet", type: "button", onclick: () => dialog.close() }, "Close"),
        html("button", { class: "primary" }, "Use this flyer"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
