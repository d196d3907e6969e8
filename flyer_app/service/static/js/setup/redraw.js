// A form is built afresh after each answer, and the page is then changed to match it. What is on the page stays there,
// so the focus, the caret, an open menu and a click that has begun are not disturbed.

import { html } from "../dom.js";

const HANDLERS = ["onclick", "onchange", "oninput", "ondragover", "ondragleave", "ondrop"];

/** As `html`, but a child that is left out keeps its place, and handlers and `value` are properties. */
export function element(tag, { value = undefined, ...attributes }, ...children) {
  const handlers = Object.entries(attributes).filter(([name]) => HANDLERS.includes(name));
  const plain = Object.entries(attributes).filter(([name, given]) => !HANDLERS.includes(name) && given != null);
  const nodes = children.flat(Infinity).map((child) => (child || child === 0 ? child : new Comment()));
  const made = Object.assign(html(tag, Object.fromEntries(plain), nodes), Object.fromEntries(handlers));
  return value === undefined ? made : Object.assign(made, { value });
}

export const redraw = (holder, ...children) => matchChildren(holder, element("div", {}, children));

function matchChildren(shown, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, place) => {
    const twin = shown.childNodes[place];
    if (!twin) shown.append(node);
    else if (twin.nodeName !== node.nodeName || twin.type !== node.type) twin.replaceWith(node);
    else if (node instanceof Element) match(twin, node);
    else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
  });
  while (shown.childNodes.length > nodes.length) shown.lastChild.remove();
}

function match(shown, wanted) {
  const { value, checked } = wanted.hasAttribute("data-free") ? shown : wanted;
  for (const { name } of [...shown.attributes]) {
    if (name !== "open" && !wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const name of HANDLERS) shown[name] = wanted[name];
  matchChildren(shown, wanted);
  if (!shown.matches("input:not([type=file]), select, textarea")) return;
  const isBeingTyped = shown === document.activeElement && shown.matches("[type=text], [type=number], textarea");
  if (!isBeingTyped && shown.value !== value) shown.value = value;
  if (checked !== undefined) shown.checked = checked;
}
