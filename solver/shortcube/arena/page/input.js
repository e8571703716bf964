// Telling what a key or a tap was meant for.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 40;

/** A click leaves the focus on a control that nobody means to work by keys. */
let focusCameByPointer = false;
addEventListener("pointerdown", () => (focusCameByPointer = true), true);
addEventListener("keydown", ({ key }) => key === "Tab" && (focusCameByPointer = false), true);

/** @type {MouseEvent | null} */
let firstTap = null;
let isSecondTap = false;
addEventListener("click", noteTap, true);

/** @param {MouseEvent} tap */
function noteTap(tap) {
  isSecondTap =
    firstTap !== null &&
    tap.detail > 0 && // not by a key
    tap.timeStamp - firstTap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - firstTap.x, tap.y - firstTap.y) < DOUBLE_TAP_PIXELS;
  firstTap = isSecondTap ? null : tap;
}

/**
 * For a control that the first half of a double tap changes, or brings under the finger.
 * @param {() => unknown} click
 */
export const once = (click) => () => isSecondTap || click();

/**
 * Hears keys anywhere on the screen, but for those that a control or the browser has a use for.
 * @param {(event: KeyboardEvent) => boolean} handle says whether the key meant something
 */
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const typing = target.matches("textarea, select, input[type=text]");
    const moving =
      target.matches("[type=radio], [type=range]") && /^(Arrow|Home|End)/.test(event.key);
    const pressing = target.matches("button, [type=checkbox], [type=radio]") && event.key === " ";
    const forControl = typing || ((moving || pressing) && !focusCameByPointer);
    if (forControl || event.altKey || event.defaultPrevented || !handle(event)) return;
    event.preventDefault();
    // Firefox presses a control when Space comes up, whatever became of its going down.
    if (pressing) addEventListener("keyup", (up) => up.preventDefault(), { once: true });
  });
}

/**
 * Ctrl-Z, and Ctrl-Y or Ctrl-Shift-Z. Says whether the key was one of those.
 * @param {KeyboardEvent} event @param {(way: "undo" | "redo") => void} go
 */
export function undoKey({ key, ctrlKey, metaKey, shiftKey }, go) {
  if (!(ctrlKey || metaKey) || !/^[yz]$/i.test(key)) return false;
  go(/z/i.test(key) && !shiftKey ? "undo" : "redo");
  return true;
}
