// What this browser keeps from one visit to the next. Where it can keep nothing, this lasts as long as the page.

const PREFIX = "flyer-env/1/";
const unsaved = new Map();

export function kept(name, otherwise = null) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// A value of null is forgotten.
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

export const lasts = (name) => !unsaved.has(name);
