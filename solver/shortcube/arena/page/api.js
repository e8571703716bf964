// Talking to the service. `transport/page_routes.py` is the other end.

/**
 * @typedef {object} Site
 * @property {string} url
 * @property {{ command: string[], process: string[], data: string | null } | null} local
 * @property {boolean} open visitors need no access token
 * @property {string} public_key
 * @property {number[]} sizes
 * @property {Record<string, { default: number, minimum: number, maximum: number }>} limits
 *
 * @typedef {{ name?: string, goal: string, moves: string }} Stage
 * @typedef {{ count: number, shortest: boolean, stages: Stage[], metric?: string }} Answer
 *
 * @typedef {object} SolverEvent
 * @property {string} kind waiting, searching or better; then done, or what went wrong
 * @property {number} [ahead]
 * @property {Answer} [answer]
 * @property {string} [cause] the kind of an impossible cube
 * @property {string} [message]
 * @property {number[]} [stickers]
 */

const PATIENCE_MS = 10_000;
const TOO_MANY = 429; // requests: no refusal, since a later one will do
const NO_ANSWER = "The service does not answer. Is it still running?";

/** The service was reached, and said no. Asking again will not help. */
export class Refusal extends Error {}

/** @param {string} path @param {RequestInit} options */
async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => null);
  if (!response || response.status >= 500) throw new Error(NO_ANSWER);
  if (response.status === TOO_MANY) throw new Error((await response.json()).error.message);
  if (!response.ok) throw new Refusal((await response.json()).error.message);
  return response;
}

/** @param {object} body @param {Record<string, string>} headers */
const posting = (body, headers = {}) => ({
  method: "POST",
  body: JSON.stringify(body),
  headers: { "Content-Type": "application/json", ...headers },
});

/** @param {string} path @param {Record<string, any>} query @returns {Promise<any>} */
export async function get(path, query = {}) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return (await request(`${path}?${new URLSearchParams(query)}`, { signal })).json();
}

/** @param {string} path @param {object} body @returns {Promise<any>} */
export async function post(path, body, token = "") {
  const options = posting(body, token ? { Authorization: `Bearer ${token}` } : {});
  return (await request(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) })).json();
}

/** @returns {Promise<Site>} */
export const site = () => get("site");

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * Runs the solver, and gives the event that it ended with. Hanging up is what stops it.
 * @param {"solve" | "par" | "random-state"} path
 * @param {object} body
 * @param {(event: SolverEvent) => void} hear
 * @param {AbortController} stopper
 * @returns {Promise<SolverEvent>}
 */
export async function runSolver(path, body, hear, stopper = new AbortController()) {
  addEventListener("pagehide", () => stopper.abort(), { signal: stopper.signal });
  let last = { kind: "waiting" };
  try {
    const response = await request(path, { ...posting(body), signal: stopper.signal });
    const stream = /** @type {NonNullable<Response["body"]>} */ (response.body);
    const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      const lines = (unread + piece.value).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines) hear((last = JSON.parse(line)));
    }
    return last;
  } catch (error) {
    if (stopper.signal.aborted) return { kind: "stopped" };
    return { kind: "failed", message: error instanceof Refusal ? error.message : NO_ANSWER };
  }
}

/** Throws an Error that says why, if there is none. @param {number} size @param {string} scramble */
export async function findPar(size, scramble) {
  let par = { moves: 0, proven: false };
  const end = await runSolver("par", { size, scramble }, ({ answer }) => {
    if (answer) par = { moves: answer.count, proven: answer.shortest };
  });
  if (end.kind !== "done") throw new Error(end.message);
  return par;
}

/** Throws an Error that says why, if there is none. @param {number} size @param {number} seed */
export async function findScramble(size, seed) {
  let moves = "";
  const end = await runSolver("random-state", { size, seed }, ({ answer }) => {
    if (answer) moves = answer.stages[0].moves;
  });
  if (end.kind !== "done") throw new Error(end.message);
  return moves;
}
