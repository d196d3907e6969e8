// The matchup's report, in a frame as tall as the report itself.

import { call } from "./api.js";
import { byId } from "./dom.js";

const [frame, status] = [byId("report"), byId("solving")];
const fitter = new ResizeObserver(([{ target }]) => (frame.style.height = `${target.offsetHeight + 1}px`));
let latest;

frame.onload = () => {
  const report = frame.contentDocument;
  report.body.style.fontFamily = getComputedStyle(frame).fontFamily;
  report.querySelector("main")?.style.setProperty("max-width", "none");
  fitter.disconnect();
  fitter.observe(report.documentElement);
};

// This page is always dark, so the report's dark colours always apply.
const darkened = (page) => page.replace(/<style>.*?<\/style>/s, (css) => css.replaceAll("prefers-color-scheme: dark", "min-width: 0"));

export async function study(request) {
  latest = request;
  status.textContent = "Solving…";
  frame.ariaBusy = "true";
  let page = "";
  try {
    page = darkened(await call("POST", "reports", await request));
  } finally {
    if (request === latest) {
      // A new document is loaded in place, so that the Back button does not step through old reports.
      frame.remove();
      Object.assign(frame, { srcdoc: page, hidden: !page, ariaBusy: null });
      status.after(frame);
      status.textContent = page && "This page’s address reproduces the report.";
    }
  }
}
