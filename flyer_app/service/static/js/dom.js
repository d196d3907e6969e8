// Building the page. Strings only ever become text nodes, so a flyer's name is never read as markup.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: object, ...children: any[]) => HTMLElementTagNameMap[Tag]} */
export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: object, ...children: any[]) => SVGElementTagNameMap[Tag]} */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const words = (name) => name.replace(/[_-]/g, " ").replace(/^./, (letter) => letter.toUpperCase());

export function signed(value) {
  const size = Math.abs(value).toFixed(3);
  return Number(size) ? (value < 0 ? "−" : "+") + size : size;
}

export const sentence = (text) => text.replace(/^./, (letter) => letter.toUpperCase()).replace(/[^.?!]$/, "$&.");

/** @type {(error: Error | null, retry?: false | (() => unknown)) => void} */
export function showProblem(error, retry) {
  const button = (text, then) => html("button", { type: "button", class: "quiet", onclick: () => [showProblem(null), then?.()] }, text);
  const parts = error && [html("p", { role: "alert" }, error.message), retry && button("Try again", retry), button("Dismiss")];
  fill(byId("problem"), parts).hidden = !error;
}

// The class that colours a payoff as `signed` shows it.
export const tone = (value) => (value >= 0.0005 ? "gain" : value <= -0.0005 ? "loss" : "level");
