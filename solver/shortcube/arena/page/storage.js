// What the browser keeps. The version is in the key, so no page spoils another version's data.
//
// Tabs share it. So read a value just before changing it, and `watch` what is on the screen.

const PREFIX = "shortcube.v1.";

/** @typedef {(value: any) => unknown} Soundness It may throw, which counts as no. */

/** What the browser would not take. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * A value that is missing or unsound gives `otherwise`.
 * @template T @param {string} name @param {T} otherwise @param {Soundness} isSound @returns {T}
 */
export function load(name, otherwise, isSound = (value) => isShapedLike(value, otherwise)) {
  return read(() => unsaved.get(name) ?? localStorage.getItem(PREFIX + name), isSound) ?? otherwise;
}

/** An unsound entry costs only itself. @param {string} name @param {Soundness} isSound */
export const loadList = (name, isSound) =>
  load(name, /** @type {any[]} */ ([])).filter((entry) => passes(entry, isSound));

/** @param {string} name @param {unknown} value */
export function save(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    // Storage is full or forbidden. The page works on, so say only what a reload would cost.
    unsaved.set(name, text);
    document.body.classList.add("unsaved");
  }
}

/**
 * What this tab last saved, such as the size that it shows. A new tab takes any tab's.
 * @template T @param {string} name @param {T} otherwise @param {Soundness} isSound @returns {T}
 */
export function loadOwn(name, otherwise, isSound = (value) => isShapedLike(value, otherwise)) {
  const own = read(() => sessionStorage.getItem(PREFIX + name), isSound);
  return own ?? load(name, otherwise, isSound);
}

/** @param {string} name @param {unknown} value */
export function saveOwn(name, value) {
  save(name, value);
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // `save` has kept it, or has said that it could not.
  }
}

/**
 * Hears when another tab saves under a name that starts so, and when Back revives this page.
 * @param {string} name @param {() => void} changed
 */
export function watch(name, changed) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX + name) && changed());
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
}

/** @param {() => string | null} fetchText @param {Soundness} isSound */
function read(fetchText, isSound) {
  try {
    const value = JSON.parse(fetchText() ?? "null");
    return passes(value, isSound) ? value : null;
  } catch {
    return null;
  }
}

/** @param {unknown} value @param {Soundness} isSound */
function passes(value, isSound) {
  try {
    return Boolean(isSound(value));
  } catch {
    return false;
  }
}

/** Whether it has the model's type, and so has each of its fields. @type {(value: any, model: any) => boolean} */
export function isShapedLike(value, model) {
  if (typeof value !== typeof model || Array.isArray(value) !== Array.isArray(model)) return false;
  if (typeof model !== "object" || model === null || Array.isArray(model)) return true;
  return value !== null && Object.keys(model).every((key) => isShapedLike(value[key], model[key]));
}
