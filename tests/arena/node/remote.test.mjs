// What the user of mcp-remote is told when their token runs out.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { INFO, play, python, startService } from "./arena.mjs";

const EXPIRE = `import sqlite3, sys
with sqlite3.connect(sys.argv[1], timeout=30) as database:
    database.execute("UPDATE access_tokens SET expires_at = 1")`;

test("an expired token is called that, in a session and at the next start", async (context) => {
  const { folder, token, url, close } = await startService();
  const args = [`${url}/mcp`, "--header", `Authorization: Bearer ${token}`];
  const env = { PATH: process.env.PATH, HOME: folder, MCP_REMOTE_CONFIG_DIR: folder };
  const client = new Client(INFO);
  context.after(() => client.close().then(close));
  await client.connect(new StdioClientTransport({ command: "mcp-remote", args, env, stderr: "ignore" }));
  await play(client, "sprint", true, "Remote");

  python(["-c", EXPIRE, join(folder, "data/arena.sqlite3")]);
  await assert.rejects(client.callTool({ name: "cubebench_get_rules" }), /token has expired/);
  await client.close();

  const again = new StdioClientTransport({ command: "mcp-remote", args, env, stderr: "pipe" });
  let log = "";
  again.stderr.on("data", (text) => (log += text));
  await assert.rejects(new Client(INFO).connect(again));
  assert.match(log, /Fatal error.*token has expired/);
});
