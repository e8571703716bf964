// The official clients of both eras play both leagues, by every way in.
import assert from "node:assert/strict";
import test, { after } from "node:test";

import * as modern from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernStdio } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { INFO, play, startService } from "./arena.mjs";

const TOOLS = `get_rules list_formats create_match start_run submit_solution apply_moves get_run
  abandon_run extend_timeout get_match get_results get_leaderboard`.split(/\s+/);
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

const { arena, token, close, url: site } = await startService();
const url = `${site}/mcp`;
after(close);

const mcp = (env) => ({ command: "python3", args: arena("mcp"), env: { ...process.env, ...env } });
const WAYS = {
  HTTP: ({ Http }) =>
    new Http(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${token}` } } }),
  stdio: ({ Stdio }) => new Stdio(mcp({ CUBEBENCH_URL: "", CUBEBENCH_TOKEN: "" })),
  "forwarded stdio": ({ Stdio }) => new Stdio(mcp({ CUBEBENCH_URL: url, CUBEBENCH_TOKEN: token })),
};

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
