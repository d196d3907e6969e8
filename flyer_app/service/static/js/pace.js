// Waiting and moving. There is neither for a player who skips, or who asks the system for less motion.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let skipping = false;
/** @type {Set<() => void>} What ends each wait that is under way. */
const endings = new Set();

export function skip(wanted = true) {
  skipping = wanted;
  if (wanted) for (const end of endings) end();
}

export const hurried = () => skipping || stillness.matches;

async function skippable(wait, end) {
  endings.add(end);
  await wait.catch(() => {}); // an animation may be cancelled
  endings.delete(end);
}

export async function pause(milliseconds) {
  if (hurried()) return;
  let end;
  await skippable(new Promise((resolve) => setTimeout((end = resolve), milliseconds)), end);
}

export async function motion(element, frames, duration) {
  if (hurried()) return;
  const animation = element.animate(frames, { duration, easing: "ease-out" });
  await skippable(animation.finished, () => animation.finish());
}
