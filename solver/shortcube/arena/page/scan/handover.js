// From six shots to a cube on the Solve screen. Only the measured colours leave the browser.

import { FACES } from "../cube/geometry.js";
import { readColours } from "../cube/reading.js";
import { sideName } from "../cube/words.js";
import { takeReading } from "../parts/drafts.js";
import { faultInWords } from "../parts/faults.js";
import { coloursOf } from "./shots.js";

const SLANTS = ["", "sideways", "upside down", "sideways"];

/** @type {Record<string, string>} */
const DOUBTS = {
  "unclear-colours": "Some colours were too unclear to be sure of, so check it against your cube.",
  "unclear-faces":
    "A face was turned or out of order, and more than one way puts it right. Check it against your cube.",
};

/** @param {import("./shots.js").Scan} scan */
export async function handOver({ shots }) {
  const samples = [...FACES].flatMap((face) => coloursOf(shots[face]));
  const { state, sure, kind, doubtful, corrections } = await readColours(samples);
  const notes = correctionsInWords(corrections);
  if (!sure) notes.push(DOUBTS[kind ?? ""] ?? faultInWords({ kind: kind ?? "" }, state));
  takeReading({ state, doubtful, notes });
}

/** @param {{ face: string, given_as: string, quarters: number, mirrored: boolean }[]} corrections */
function correctionsInWords(corrections) {
  const slips = corrections.flatMap(({ face, given_as, quarters }) => {
    const how = [SLANTS[quarters], face !== given_as && `as the ${sideName(given_as)}`];
    const words = how.filter(Boolean).join(" and ");
    return words ? [`the ${sideName(face)} face was shown ${words}`] : [];
  });
  if (slips.length > 2)
    slips.splice(0, Infinity, `${slips.length} faces were turned or out of order`);
  if (corrections.some(({ mirrored }) => mirrored)) slips.push("the pictures were mirrored");
  return slips.length ? [`Put right: ${slips.join(", and ")}.`] : [];
}
