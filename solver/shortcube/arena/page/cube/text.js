// Text as it is pasted from web pages and word processors, and why it could not be read.

/** Its kinds are the solver's: see docs/states.md and docs/notation.md. */
export class ReadingError extends Error {
  /** @type {number[]} those to look at */
  stickers = [];
  /** @type {string | null} the stickers, if they can be laid out although they make no cube */
  state = null;
  /** @type {number | null} a size of cube that has these moves */
  suggestedSize = null;
  /** @type {string | undefined} what could not be read */
  word;
  /** @type {number | undefined} how many stickers there were */
  count;

  /** @param {string} kind @param {string} message @param {Partial<ReadingError>} details */
  constructor(kind, message, details = {}) {
    super(message);
    this.kind = kind;
    Object.assign(this, details);
  }
}

const MOST_BYTES = 65_536;

/** @type {[RegExp, string][]} */
const LOOK_ALIKES = [
  [/[’‘′´`ʼʹʻ‛‵＇]/g, "'"],
  [/[“”]/g, '"'],
  [/[‐‑–−]/g, "-"],
  [/[\r\v\f\x85\u2028\u2029]/g, "\n"],
  [/[^\S\n]|[\xad\u200b-\u200f\u2060]/g, " "],
];

/** With primes and brackets made ASCII, and each blank a space or a line feed. @param {string} text */
export function plain(text) {
  if (new TextEncoder().encode(text).length > MOST_BYTES) {
    throw new ReadingError("too-long", "That is far too long to be a cube.");
  }
  return LOOK_ALIKES.reduce(
    (clean, [marks, meaning]) => clean.replace(marks, meaning),
    text.replace(/[²（）［］，：]/g, (mark) => mark.normalize("NFKC")),
  );
}
