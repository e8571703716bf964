// What the browser keeps. The version is in the key, so no page spoils another version's data.

const PREFIX = "shortcube.v1.";

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function load(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function save(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden. The page works on, so say only what a reload would cost.
    document.body.classList.add("unsaved");
  }
}
