// Waiting and moving. There is neither for a player who skips, or who asks the system for less motion.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let skipping = false;
/** @type {(value?: unknown) => void} */
let wake = () => {};

export function skip(wanted = true) {
  skipping = wanted;
  wake();
}

const hurried = () => skipping || stillness.matches;

export async function pause(milliseconds) {
  if (!hurried()) await new Promise((resolve) => setTimeout((wake = resolve), milliseconds));
}

export async function motion(element, frames, duration) {
  if (!hurried()) await element.animate(frames, { duration, easing: "ease-out" }).finished;
}
