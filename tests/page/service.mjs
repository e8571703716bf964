// A real service on loopback, with data of its own, and entrants that reach it over MCP.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const python = (args, input) =>
  execFileSync("python3", args, {
    cwd: ROOT,
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  }).trim();

/** The value of a Python expression over cube.py and `given`. */
export function judge(expression, given = null) {
  const program = `import cube, json, sys; given = json.load(sys.stdin); print(json.dumps(${expression}))`;
  return JSON.parse(python(["-c", program], JSON.stringify(given)));
}

export const applied = (state, moves) => judge("cube.apply(*given)", [state, moves]);
export const solved = (size) => [..."URFDLB"].map((face) => face.repeat(size * size)).join("");
export const scramble = (seed, size, length = null) =>
  judge("cube.scramble(*given)", [seed, size, length]);
export const undone = (moves) =>
  moves
    .split(" ")
    .reverse()
    .map((move) => (move.endsWith("'") ? move.slice(0, -1) : move.replace(/[^2]$/, "$&'")));

/** The address of an answer that undoes these moves. */
export function answerTo(moves, size, more = {}) {
  const fields = { v: 1, cube: applied(solved(size), moves), goal: "solve it" };
  return `/answer#${new URLSearchParams({ ...fields, moves: undone(moves).join(" "), ...more })}`;
}

export async function startService(options = [], root = ROOT) {
  const data = mkdtempSync(join(tmpdir(), "page's data "));
  const arena = (...words) => ["-m", "solver.arena", ...words, "--data", data];
  const token = python(arena("token", "issue", "rita", "--role", "runner"));
  const stdio = ["ignore", "pipe", "inherit"];
  const child = spawn("python3", arena("serve", "--port", "0", ...options), { cwd: root, stdio });
  const [url] = String(await once(child.stdout, "data")).match(/http\S+/);

  async function call(tool, args) {
    const params = { name: `cubebench_${tool}`, arguments: args };
    const response = await fetch(`${url}/mcp`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
    });
    const reply = (await response.json()).result.structuredContent;
    assert.ok(reply.ok, JSON.stringify(reply));
    return reply;
  }

  async function enter({ match_id, participants }, seat, display_name, round = 0, claims = {}) {
    const { participant_id, tokens } = participants[seat];
    const { round_id, participant_token } = tokens[round];
    const ids = { match_id, participant_id };
    const metadata = { display_name, ...claims };
    const started = await call("start_run", { ...ids, round_id, participant_token, metadata });
    const keys = { ...ids, run_id: started.run.run_id, run_token: started.run_token };
    const state = Object.values(started.run.state.facelets).flat().join("");
    return {
      keys,
      state,
      move: (sequence) => call("apply_moves", { ...keys, sequence }),
      abandon: () => call("abandon_run", keys),
      solution: () => python(["solver/solve.py", "--width", "200", state]),
    };
  }

  return {
    url,
    token,
    call,
    enter,
    create: (settings) => call("create_match", { league: "live", size: 3, ...settings }),
    async stop() {
      child.kill();
      await once(child, "exit");
      rmSync(data, { recursive: true });
    },
  };
}
