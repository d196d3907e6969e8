// Says what the page is waiting for, once the wait is long enough to notice.

import { html } from "./dom.js";

const NOTICED_AFTER = 500;

/** @type {<T>(label: string, work: Promise<T>, cancel?: () => void) => Promise<T>} */
export async function withProgress(label, work, cancel) {
  const began = performance.now();
  const clock = html("span", { class: "note", "aria-hidden": "true" });
  const stop = cancel && html("button", { type: "button", class: "quiet", onclick: cancel }, "Cancel");
  const notice = html("div", { class: "progress", role: "status" }, html("span", {}, label), clock, stop, html("progress", {}));
  const ticking = setInterval(() => {
    clock.textContent = `${Math.ceil((performance.now() - began) / 1000)} s`;
    if (!notice.isConnected) document.body.append(notice);
  }, NOTICED_AFTER);
  try {
    return await work;
  } finally {
    clearInterval(ticking);
    notice.remove();
  }
}
