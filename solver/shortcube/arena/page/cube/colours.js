// The colour that each letter of a state stands for.

export const BLANK = ".";
export const LETTERS_CHANGED = "letterschanged";

/** @type {Record<string, { name: string, initial: string, rgb: number[], ink: string }>} */
export const COLOURS = {
  U: { name: "white", initial: "W", rgb: [250, 250, 246], ink: "#000" },
  R: { name: "red", initial: "R", rgb: [222, 38, 52], ink: "#fff" },
  F: { name: "green", initial: "G", rgb: [28, 190, 96], ink: "#000" },
  D: { name: "yellow", initial: "Y", rgb: [255, 220, 40], ink: "#000" },
  L: { name: "orange", initial: "O", rgb: [255, 140, 26], ink: "#000" },
  B: { name: "blue", initial: "B", rgb: [34, 104, 238], ink: "#fff" },
  [BLANK]: { name: "blank", initial: "", rgb: [92, 97, 114], ink: "#fff" },
};

export const showsLetters = () => document.documentElement.classList.contains("letters");

/** @param {string} letter */
export function cssColour(letter, light = 1) {
  const [red, green, blue] = COLOURS[letter].rgb;
  return `rgb(${(red * light) | 0},${(green * light) | 0},${(blue * light) | 0})`;
}

/** Gives an element a sticker's colour. @param {HTMLElement} element @param {string} letter */
export function tint(element, letter) {
  if (element.dataset.letter === COLOURS[letter].initial) return;
  element.dataset.letter = COLOURS[letter].initial;
  element.style.backgroundColor = cssColour(letter);
  element.style.color = COLOURS[letter].ink;
}
