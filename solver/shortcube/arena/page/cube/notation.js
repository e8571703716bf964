// Moves as they are written: docs/notation.md. The solver and cube.py read the same.

import { FACES } from "./geometry.js";
import { plain, ReadingError } from "./text.js";

/**
 * @import { Turn } from "./geometry.js"
 *
 * @typedef {"wide" | "inner"} LowerCase what `r` means on a cube larger than the 3×3
 *
 * @typedef {object} Spelling one move as it is written, such as 2-3Rw2'
 * @property {number} first the number before a dash, or 0
 * @property {number} last the number before the letter, or 0
 * @property {string} name the letter, with any w or v
 * @property {string} digits of the amount
 * @property {string} prime
 */

/** @type {Record<string, string>} */
const FOLLOWS = { M: "L", E: "D", S: "F", x: "R", y: "U", z: "F" };
const LAYERS =
  /([URFDLB]v|[MESmesxyz])|(?:(?:([1-9]\d{0,2})-)?([1-9]\d{0,2}))?([URFDLB]w?|[urfdlb])/y;
const COMMENT = /\/\/.*|\/\*[^]*?\*\/|(\/\*[^]*)/g;
const LABEL = /^\s*(?:\d+[.):])?\s*(?:scramble:)?/i;
const PART = /[([,:]|[)\]]\d*'?|[^\s;.,:()[\]]+/g;
const DEEPEST_NESTING = 32;
const MOST_MOVES = 100_000;

/** @param {string} word @param {string} why */
const unreadable = (word, why, kind = "bad-move") =>
  new ReadingError(kind, `“${word.slice(0, 20)}” ${why}.`, { word: word.slice(0, 20) });

/** Without comments, or a number or "Scramble:" in front. @param {string} text */
const movesAlone = (text) =>
  plain(text)
    .replace(COMMENT, (_, unclosed) => unclosed ?? " ")
    .replace(LABEL, "");

/** Moves with nothing between them. @param {string} word @param {number} size */
function spell(word, size) {
  /** @type {Spelling[]} */
  const found = [];
  let [at, shared, odd] = [0, false, false];
  while (at < word.length) {
    LAYERS.lastIndex = at;
    const layers = LAYERS.exec(word);
    if (!layers) throw unreadable(word, "is not a move");
    at = LAYERS.lastIndex;
    let [, digits, prime] = /^(\d*)('?)/.exec(word.slice(at)) ?? ["", "", ""];
    if (digits && digits !== "2") {
      // The benchmark reads R3U as R 3U, and R22U as R2 2U.
      const leads = /^2?[2-9][URFDLBurfdlb]/.test(word.slice(at)) && Number(digits.at(-1)) < size;
      if (leads) [digits, prime, shared] = [digits.slice(0, -1), "", true];
      else odd = true;
    }
    at += digits.length + prime.length;
    const [first, last] = [Number(layers[2] ?? 0), Number(layers[3] ?? 0)];
    found.push({ first, last, name: layers[1] ?? layers[4], digits, prime });
  }
  if (shared && odd) throw unreadable(word, "has digits that could belong to either of two moves");
  return found;
}

/** @param {string} digits @param {string} prime */
function amountOf(digits, prime) {
  if (digits.length > 9) throw unreadable(digits, "has more than nine digits", "too-long");
  return Number(digits || 1) * (prime ? -1 : 1);
}

/**
 * Its layers may be ones that the cube lacks, and it may turn them by nothing.
 * @param {Spelling} spelling @param {number} size @returns {Turn}
 */
function turnOf({ first, last, name, digits, prime }, size, lowerCase = "wide") {
  const quarters = [0, 1, 2, -1][amountOf(digits, prime) & 3];
  const capital = name[0].toUpperCase();
  const isSmall = capital !== name[0];
  const isWide = isSmall ? lowerCase === "wide" : name.endsWith("w");
  if (/[xyzv]/.test(name))
    return { face: FOLLOWS[name] ?? capital, first: 1, last: size, quarters };
  if (capital in FOLLOWS) {
    const middle = (size + 1) / 2;
    [first, last] = isWide || size === 4 ? [2, size - 1] : [middle, middle];
    return { face: FOLLOWS[capital], first, last, quarters };
  }
  last ||= isWide || isSmall ? 2 : 1;
  return { face: capital, first: first || (isWide ? 1 : last), last, quarters };
}

/** @param {Turn} turn @param {number} deepest */
const hasLayers = ({ first, last }, deepest) =>
  Number.isInteger(first) && first <= last && last <= deepest;

/**
 * One move by CubeBench's rule: any depth, `r` is `Rw`, and M needs a middle layer.
 * @param {string} word @param {number} size @returns {Turn}
 */
export function readMove(word, size) {
  const [move, ...more] = spell(plain(word), size);
  const isSimple = move && !more.length && /^2?$/.test(move.digits) && !/[mesv]/.test(move.name);
  if (!isSimple || (move.first && /[A-Z]$/.test(move.name)))
    throw unreadable(word, "is not a move");
  const turn = turnOf(move, size);
  if (hasLayers(turn, size) && (size % 2 || !/[MES]/.test(move.name))) return turn;
  throw unreadable(word, `is not a move on a ${size}×${size}`);
}

/** @typedef {[name: string, quarters: number]} Named */

/** @param {Named[]} moves @returns {Named[]} */
const undone = (moves) => moves.map(([name, by]) => /** @type {Named} */ ([name, -by])).reverse();

/** Moves as cubers write them. */
class Reader {
  /** @param {string} text @param {number} size @param {LowerCase} [lowerCase] */
  constructor(text, size, lowerCase) {
    this.text = movesAlone(text);
    this.parts = this.text.matchAll(PART);
    this.size = size;
    this.lowerCase = size > 3 ? lowerCase : "wide";
    this.room = MOST_MOVES;
  }

  read() {
    const words = this.text.split(/[\s.,;]+/).filter(Boolean);
    const numbersLayers = words.every((word) => /^-?[rdf]\d+$/.test(word));
    if (numbersLayers && /\d\.\S|-|[rdf][01]\b/.test(this.text)) {
      throw unreadable(this.text.trim(), "is another program's notation", "other-notation");
    }
    const [moves, end] = this.sequence(0, false);
    if (end) throw unreadable(end, "has no opening bracket", "bad-brackets");
    return moves;
  }

  /** @param {number} moves */
  makeRoom(moves) {
    this.room -= moves;
    if (this.room < 0) throw new ReadingError("too-long", "Those are too many moves.");
  }

  /**
   * Some moves, and the mark that ends them.
   * @param {number} depth @param {boolean} inSquareBrackets @returns {[Named[], string]}
   */
  sequence(depth, inSquareBrackets) {
    /** @type {Named[][]} */
    const runs = [];
    for (let match; (match = this.parts.next().value);) {
      const [part] = match;
      if ("([".includes(part)) runs.push(this.brackets(depth + 1, part));
      else if (")]:".includes(part[0]) || (part === "," && inSquareBrackets)) {
        // (R U)x3 means three times to some, and (R U)3Rw could be read in two ways.
        const whole = this.text.slice(match.index, match.index + part.length + 2);
        if (/^[)\]](\d+[A-Za-z]|x\d)/.test(whole)) {
          throw unreadable(whole, "is unclear: write (R U)3", "bad-brackets");
        }
        return [runs.flat(), part];
      } else if (part !== ",") runs.push(this.word(part));
    }
    return [runs.flat(), ""];
  }

  /** @param {number} depth @param {string} opening @returns {Named[]} */
  brackets(depth, opening) {
    if (depth > DEEPEST_NESTING) throw new ReadingError("too-long", "Those are too many brackets.");
    let [moves, mark] = this.sequence(depth, opening === "[");
    if (opening === "[") {
      const [second, end] = [",", ":"].includes(mark) ? this.sequence(depth, true) : [[], ""];
      if (end[0] !== "]") throw unreadable("[", "needs [A, B] or [A: B]", "bad-brackets");
      const tail = undone(mark === "," ? [...second, ...moves] : moves);
      this.makeRoom(tail.length);
      [moves, mark] = [[...moves, ...second, ...tail], end];
    } else if (mark[0] !== ")") throw unreadable("(", "has no closing bracket", "bad-brackets");
    const amount = amountOf(mark.replace(/\D/g, ""), mark.replace(/[^']/g, ""));
    const times = moves.length ? Math.abs(amount) : 0;
    this.makeRoom(moves.length * Math.max(times - 1, 0));
    return Array(times)
      .fill(amount < 0 ? undone(moves) : moves)
      .flat();
  }

  /** @param {string} word @returns {Named[]} */
  word(word) {
    const { size, lowerCase } = this;
    const spellings = spell(word, size);
    const moves = spellings.map((spelling) => {
      const turn = turnOf(spelling, size, lowerCase);
      const isWhole = /[xyzv]/.test(spelling.name);
      if (!isWhole && (!hasLayers(turn, size - 1) || spelling.last === 1)) {
        throw unreadable(word, `is not a move on a ${size}×${size}`);
      }
      return plainly(turn, spelling, size);
    });
    if (!lowerCase && spellings.some(({ first, name }) => !first && /^[urfdlbmes]/.test(name))) {
      throw unreadable(word, "is two layers to some and one to others", "lower-case");
    }
    const made = moves.filter(([, quarters]) => quarters);
    this.makeRoom(made.length);
    return made;
  }
}

/** As `readMove` takes it. @param {Turn} turn @param {Spelling} spelling @param {number} size @returns {Named} */
function plainly({ face, first, last, quarters }, { name }, size) {
  const nth = FACES.indexOf(face);
  if (last === size) return ["yxz"[nth % 3], nth < 3 ? quarters : -quarters];
  if (first === last && /[MESmes]/.test(name)) return [name.toUpperCase(), quarters];
  if (first === last) return [last > 1 ? last + face : face, quarters];
  return [`${first > 1 ? `${first}-` : ""}${last > 2 ? last : ""}${face}w`, quarters];
}

/**
 * The moves one by one, with brackets multiplied out. Throws a ReadingError.
 * @param {string} text @param {number} size @param {LowerCase} [lowerCase]
 */
export const readMoves = (text, size, lowerCase) =>
  new Reader(text, size, lowerCase).read().map(([name, by]) => name + ["", "", "2", "'"][by & 3]);

/**
 * Whether text that is no cube was meant as moves. A state with a wrong letter or two can also be
 * read as moves, so it is the primes, amounts and brackets that tell.
 * @param {string} text
 */
export function looksLikeMoves(text) {
  const moves = movesAlone(text);
  const words = moves.match(/[^\s,;:.()[\]]+/g) ?? [];
  if (!words.length || words.some((word) => /^['"{#]/.test(word))) return false;
  if (words.length < 20 && words.every((word) => /^[A-Za-z]$/.test(word))) return true;
  const marks = moves.match(/[A-Za-z)\]](?=['\d])|[A-Z](?=w)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return marks > 0 && marks * 10 >= moves.replace(/[^A-Za-z]/g, "").length;
}

/** @param {string} word */
export const isRotation = (word) => /^[xyz]/.test(word);

/** Rotations are free, and a quarter turn made twice is one half turn. @param {string[]} words */
export function countMoves(words) {
  let [count, halfMade] = [0, ""];
  for (const word of words) {
    if (word !== halfMade && !isRotation(word)) count++;
    halfMade = word === halfMade ? "" : word;
  }
  return count;
}

/**
 * The usual name of a turn of one layer, or of a block that starts at its face.
 * @param {Turn} turn @param {number} size @returns {string}
 */
export function nameOf({ face, first, last, quarters }, size) {
  const central = first + last === size + 1;
  const letters = central ? (first === 1 ? "xyz" : "MES") : "";
  const own = [...letters].find((each) => FOLLOWS[each] === face);
  // What has a letter of its own, or lies nearer to the opposite face, is named from there.
  if (!own && first + last >= size + 1) {
    const opposite = FACES[(FACES.indexOf(face) + 3) % 6];
    const mirrored = { face: opposite, first: size + 1 - last, last: size + 1 - first };
    return nameOf({ ...mirrored, quarters: -quarters }, size);
  }
  const wide = first < last;
  const name = own ?? `${last > (wide ? 2 : 1) ? last : ""}${face}${wide ? "w" : ""}`;
  return name + (Math.abs(quarters) === 2 ? "2" : quarters < 0 ? "'" : "");
}
