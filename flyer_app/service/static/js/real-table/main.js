// The real-table page: the set-up form, or the game that this browser is keeping.

import { Refusal } from "../api.js";
import { byId, showProblem } from "../dom.js";
import { mountSetup } from "../setup.js";
import { MatchRecord } from "./record.js";
import { Sitting } from "./sitting.js";

const showSetup = mountSetup(byId("setup"), start, { screen: "table", heading: "Set up your table", action: "Begin" });
const isPreparing = () => !byId("preparing").hidden;
let screen = new AbortController();

function start(request) {
  const record = new MatchRecord(request);
  record.save();
  return show(record);
}

/** @param {MatchRecord | null} record */
function show(record) {
  screen.abort();
  screen = new AbortController();
  showProblem(null);
  byId("preparing").hidden = Boolean(record);
  byId("battle").hidden = true;
  byId("kept").hidden = !MatchRecord.stored();
  scrollTo(0, 0);
  return record ? new Sitting(record, screen.signal).resume() : showSetup();
}

addEventListener("unhandledrejection", (event) => {
  const isAbort = event.reason?.name === "AbortError";
  if (!isAbort) showProblem(event.reason, event.reason.mayPass && showSetup);
  if (isAbort || event.reason instanceof Refusal) event.preventDefault();
});
addEventListener("hashchange", () => isPreparing() && showSetup());
MatchRecord.onChangeElsewhere(() => isPreparing() || show(MatchRecord.stored()));
byId("leave").onclick = () => show(null);
byId("resume").onclick = () => show(MatchRecord.stored());
show(MatchRecord.stored());
