// The official clients of both eras play both leagues, by every way in.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";

import * as modern from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernStdio } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { isGenuine } from "./signatures.mjs";

const TOOLS = `get_rules list_formats create_match start_run submit_solution apply_moves get_run
  abandon_run extend_timeout get_match get_results get_leaderboard`.split(/\s+/);
const INFO = { name: "check", version: "1" };
const ERAS = {
  "sdk 1.x": {
    client: () => new Client(INFO),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
  },
  "client 2.x": {
    client: () => new modern.Client(INFO, { versionNegotiation: { mode: "auto" } }),
    Http: modern.StreamableHTTPClientTransport,
    Stdio: ModernStdio,
    revision: "2026-07-28",
  },
};

const folder = mkdtempSync(join(tmpdir(), "arena-"));
const arena = (...words) => ["-m", "solver.arena", ...words, "--data", folder];
const python = (args, input) => execFileSync("python3", args, { input, encoding: "utf8" }).trim();

const token = python(arena("token", "issue", "check", "--role", "runner"));
const service = spawn("python3", arena("serve", "--port", "0"), { stdio: ["ignore", "pipe", 2] });
const url = String(await once(service.stdout, "data")).match(/http\S+/)[0] + "/mcp";
after(async () => {
  service.kill();
  await once(service, "exit");
  rmSync(folder, { recursive: true });
});

const mcp = (env) => ({ command: "python3", args: arena("mcp"), env: { ...process.env, ...env } });
const WAYS = {
  HTTP: ({ Http }) =>
    new Http(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${token}` } } }),
  stdio: ({ Stdio }) => new Stdio(mcp({ CUBEBENCH_URL: "", CUBEBENCH_TOKEN: "" })),
  "forwarded stdio": ({ Stdio }) => new Stdio(mcp({ CUBEBENCH_URL: url, CUBEBENCH_TOKEN: token })),
};

async function play(client, league, ranked, display_name) {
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

  const state = run.face_order.flatMap((face) => run.state.facelets[face]).join("");
  const moves = python(["solver/solve.py", "--width", "200"], state);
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

for (const [eraName, era] of Object.entries(ERAS)) {
  for (const [way, transport] of Object.entries(WAYS)) {
    test(`${eraName} plays a Sprint and a Live match over ${way}`, async (context) => {
      const client = era.client();
      const errors = [];
      client.onerror = (error) => errors.push(error);
      context.after(() => client.close());
      await client.connect(transport(era));
      if (era.revision) assert.equal(client.getNegotiatedProtocolVersion(), era.revision);

      const { tools } = await client.listTools();
      assert.deepEqual(tools.map((tool) => tool.name), TOOLS.map((name) => `cubebench_${name}`));
      assert.equal((await client.listPrompts()).prompts[0].name, "cubebench_compete");
      const { messages } = await client.getPrompt({ name: "cubebench_compete" });
      assert.match(messages[0].content.text, /cubebench_start_run/);

      for (const league of ["sprint", "live"]) {
        await play(client, league, way !== "stdio", `"Zoë" 🧊 \\ ${eraName} ${way}`);
      }
      assert.deepEqual(errors, []);
    });
  }
}
