// A double click is one move: its second half must not land on whatever the first half brought up.

const DOUBLE_TAP = 350;
let pointer = null;
let moved = false;
let isSecondHalf = false;
let settledAt = 0;

const listen = (type, listener) => addEventListener(type, listener, { capture: true });

listen("keydown", () => (pointer = null));
listen("pointerdown", ({ pointerType }) => {
  pointer = pointerType;
  isSecondHalf = false;
});
listen("mousedown", ({ detail }) => {
  moved &&= detail > 1;
  isSecondHalf = moved && pointer === "mouse";
});
listen("click", (event) => {
  if (!isSecondHalf) return;
  isSecondHalf = false;
  event.stopPropagation();
  event.preventDefault();
});

// Whether this gesture may make a move, which it then has.
export function claimGesture() {
  if (isSecondHalf) return false;
  moved = true;
  settledAt = pointer ? performance.now() + DOUBLE_TAP : 0;
  return true;
}

// Browsers do not count taps as they do clicks, so the next choices wait until a second tap would have come.
export const settled = () => new Promise((resolve) => setTimeout(resolve, settledAt - performance.now()));
