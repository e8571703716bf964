// A real service on loopback, with data of its own, and a player for any MCP client.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { isGenuine } from "./signatures.mjs";

export const INFO = { name: "check", version: "1" };

export const python = (args, input) =>
  execFileSync("python3", args, { input, encoding: "utf8", stdio: "pipe" }).trim();

/** The solver's moves for a run's cube. */
export function solution({ face_order, state }) {
  const stickers = face_order.flatMap((face) => state.facelets[face]).join("");
  return python(["solver/solve.py", "--width", "200"], stickers);
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function stop(child) {
  if (child.kill()) await once(child, "exit");
}

export async function startService(...options) {
  const folder = mkdtempSync(join(tmpdir(), "arena-"));
  const arena = (...words) => ["-m", "solver.arena", ...words, "--data", join(folder, "data")];
  const token = python(arena("token", "issue", "check", "--role", "runner"));
  const stdio = ["ignore", "pipe", "inherit"];
  const child = spawn("python3", arena("serve", "--port", "0", ...options), { stdio });
  const greeting = String(await once(child.stdout, "data"));
  const [, url] = greeting.match(/listening +(\S+)/) ?? greeting.match(/page +(\S+)/);
  async function close() {
    await stop(child);
    rmSync(folder, { recursive: true });
  }
  return { folder, arena, token, greeting, url, close };
}

export async function play(client, league, ranked, display_name) {
  async function call(tool, args, ok = true) {
    const reply = await client.callTool({ name: `cubebench_${tool}`, arguments: args });
    assert.deepEqual(JSON.parse(reply.content[0].text), reply.structuredContent);
    assert.deepEqual([reply.structuredContent.ok, reply.isError], [ok, !ok], reply.content[0].text);
    return reply.structuredContent;
  }

  const { match_id, participants } = await call("create_match", { league, size: 3, ranked });
  const [{ participant_id, tokens: [{ round_id, participant_token }] }] = participants;
  const entry = { match_id, participant_id, round_id, participant_token, metadata: { display_name } };
  const { run, run_token } = await call("start_run", entry);
  assert.equal((await call("start_run", entry, false)).error.category, "unauthorized");

  const moves = solution(run);
  const keys = { match_id, participant_id, run_id: run.run_id, run_token };
  const usage = ranked ? { trusted_usage: { input_tokens: 1, cost_usd: 0.00001 } } : {};
  const tool = league === "sprint" ? "submit_solution" : "apply_moves";
  let last;
  for (const sequence of league === "sprint" ? [moves] : moves.split(" ")) {
    last = await call(tool, { ...keys, ...usage, sequence });
  }
  assert.equal(last.run.failure, "solved");

  const { results, public_key } = await call("get_results", { match_id });
  assert.deepEqual(results, [last.result]);
  assert.ok(isGenuine(last.result, public_key));
  assert.ok(!isGenuine({ ...last.result, elapsed_ms: -1 }, public_key));
  const result_class = ranked ? "verified" : "community";
  const { rows } = await call("get_leaderboard", { league, size: 3, result_class });
  const row = rows.find((each) => each.competitor === display_name);
  assert.equal(row.best_run_id, run.run_id);
}
