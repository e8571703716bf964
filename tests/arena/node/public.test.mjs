// A public arena behind nginx: OpenAI's agents with no token, and a runner with an issuer's.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { request } from "node:https";
import { dirname, join } from "node:path";
import test, { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import * as mcp from "@modelcontextprotocol/client";
import * as agents from "@openai/agents";
import Provider from "oidc-provider";

import { freePort, INFO, play, solution, startService, stop } from "./arena.mjs";

agents.setTracingDisabled(true);
agents.setTraceProcessors([]); // the usual one sends traces to OpenAI

const SCOPES = "cubebench:compete cubebench:run-ranked";
const CLIENTS = { rita: "RS256", robin: "EdDSA", ann: "RS256" };
const PING = { jsonrpc: "2.0", id: 1, method: "ping" };

/** Waits until `url` answers. After the test, it and the service are stopped. */
async function startNginx(context, { folder, close }, servers, url) {
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  const file = join(folder, "nginx.conf");
  const user = process.getuid() === 0 ? "user root;" : ""; // its default may not exist
  writeFileSync(
    file,
    `${user} daemon off; master_process off; pid ${folder}/pid; events {}
    http { access_log off; ${scratch.join(" ")} ${servers} }`,
  );
  const child = spawn("nginx", ["-c", file, "-e", "stderr"], { stdio: "inherit" });
  context.after(() => stop(child).then(close));
  while (!(await fetch(url, { method: "HEAD" }).catch(() => null))) {
    assert.equal(child.exitCode, null);
    await pause(20);
  }
}

async function startIssuer() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const pairs = [generateKeyPairSync("rsa", { modulusLength: 2048 }), generateKeyPairSync("ed25519")];
  const provider = new Provider(url, {
    jwks: { keys: pairs.map(({ privateKey }) => privateKey.export({ format: "jwk" })) },
    clients: Object.keys(CLIENTS).map((client_id) => ({
      client_id,
      client_secret: "secret",
      grant_types: ["client_credentials"],
      redirect_uris: [],
      response_types: [],
    })),
    ttl: { ClientCredentials: 600 },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_, audience, { clientId }) => ({
          audience,
          scope: SCOPES,
          accessTokenFormat: "jwt",
          jwt: { sign: { alg: CLIENTS[clientId] } },
        }),
      },
    },
  });
  server.on("request", provider.callback());
  after(() => server.close());
  return url;
}

const issuer = await startIssuer();

/** The address of a service behind the recipe of the docs. */
async function startPublicArena(context, ...options) {
  const host = `127.0.0.1:${await freePort()}`;
  const url = `https://${host}`;
  const service = await startService("--public-url", url, ...options);
  const [, recipe] = readFileSync("solver/docs/arena-serving.md", "utf8").match(/```nginx(.*?)```/s);
  const adapted = recipe
    .replace("listen 443", `listen ${host}`)
    .replaceAll("/etc/letsencrypt/live/arena.example.org", dirname(process.env.NODE_EXTRA_CA_CERTS))
    .replace("http://127.0.0.1:4310", service.url);
  await startNginx(context, service, adapted, url);
  return url;
}

/** A model that makes the calls which `plan` yields, and gives it each one's reply. */
function standIn(plan) {
  let calls = 0;
  return {
    async getResponse({ input, tools }) {
      const text = calls ? [input.at(-1).output].flat()[0].text : "null";
      const { done, value } = plan.next(JSON.parse(text));
      const usage = new agents.Usage();
      if (done) {
        const content = [{ type: "output_text", text: value }];
        return { usage, output: [{ type: "message", role: "assistant", status: "completed", content }] };
      }
      const { name } = tools.find((tool) => tool.name === `cubebench_${value[0]}`);
      const call = { name, callId: `call-${++calls}`, arguments: JSON.stringify(value[1]) };
      return { usage, output: [{ type: "function_call", status: "completed", ...call }] };
    },
  };
}

test("OpenAI's agents create and play a match with a difficulty, with no token", async (context) => {
  const url = await startPublicArena(context, "--open");

  function* plan() {
    const settings = { league: "live", size: 3, difficulty: "easy", limits: { tool_calls: 1000 } };
    const refused = yield ["create_match", { ...settings, ranked: true }];
    assert.equal(refused.error.category, "unauthorized");
    const { match_id, participants, spectator_url } = yield ["create_match", settings];
    assert.equal(spectator_url, `${url}/matches/${match_id}`);
    const [{ participant_id, tokens: [{ round_id, participant_token }] }] = participants;
    const metadata = { display_name: "Stand-in", model_id: "stand-in", model_snapshot: null };
    const ids = { match_id, participant_id };
    const { run, run_token } = yield ["start_run", { ...ids, round_id, participant_token, metadata }];
    let last;
    for (const sequence of solution(run).split(" ")) {
      last = yield ["apply_moves", { ...ids, run_id: run.run_id, run_token, sequence }];
    }
    return last.run.failure;
  }

  const server = new agents.MCPServerStreamableHttp({ url: `${url}/mcp` });
  await server.connect();
  const agent = new agents.Agent({ name: "Cuber", model: standIn(plan()), mcpServers: [server] });
  const runner = new agents.Runner({ tracingDisabled: true });
  const played = await runner.run(agent, "Play.", { maxTurns: 99 }).finally(() => server.close());
  assert.equal(played.finalOutput, "solved");

  const [result] = (await (await fetch(`${url}/export.json`)).json()).results;
  assert.deepEqual([result.difficulty, result.classification], ["easy", "community"]);
  assert.equal(result.scramble.split(" ").length, 15);
});

test("each address has its own limit, whatever it claims to be", async (context) => {
  const url = await startPublicArena(context, "--open");
  async function post(localAddress, message, claimed) {
    const headers = { "Content-Type": "application/json", "X-Forwarded-For": claimed };
    const sent = request(`${url}/mcp`, { method: "POST", localAddress, headers, agent: false });
    sent.write(JSON.stringify(message)); // in chunks
    const [response] = await once(sent.end(), "response");
    return response.resume();
  }

  for (let batch = 0; batch < 6; batch++) {
    const response = await post("127.0.0.2", Array(100).fill(PING), `192.0.2.${batch}`);
    assert.equal(response.statusCode, 200);
  }
  const refused = await post("127.0.0.2", PING, "127.0.0.3");
  assert.equal(refused.statusCode, 429);
  assert.match(refused.headers["retry-after"], /^\d+$/);
  assert.equal((await post("127.0.0.3", PING, "127.0.0.2")).statusCode, 200);
});

test("a client finds the issuer by itself, and a trusted subject plays ranked", async (context) => {
  const oauth = ["--oauth-issuer", issuer, "--oauth-jwks", `${issuer}/jwks`];
  const url = await startPublicArena(context, ...oauth, "--oauth-runner=rita", "--oauth-runner=robin");
  for (const clientId of Object.keys(CLIENTS)) {
    const credentials = { clientId, clientSecret: "secret", expectedIssuer: issuer };
    const authProvider = new mcp.ClientCredentialsProvider(credentials);
    const client = new mcp.Client(INFO);
    await client.connect(new mcp.StreamableHTTPClientTransport(new URL(`${url}/mcp`), { authProvider }));
    const [header] = authProvider.tokens().access_token.split(".");
    assert.equal(JSON.parse(Buffer.from(header, "base64url")).alg, CLIENTS[clientId]);
    const ranked = play(client, "sprint", true, clientId).finally(() => client.close());
    await (clientId === "ann" ? assert.rejects(ranked, /Only a runner/) : ranked);
  }
});

test("nginx's visitors are not the local user, however little it tells", async (context) => {
  const service = await startService();
  const hosts = [`127.0.0.1:${await freePort()}`, `127.0.0.2:${await freePort()}`];
  const servers = ["", 'proxy_http_version 1.1; proxy_set_header Connection "";'].map(
    (more, i) => `server { listen ${hosts[i]}; location / { proxy_pass ${service.url}; ${more} } }`,
  );
  await startNginx(context, service, servers.join("\n"), `http://${hosts[0]}`);
  const isLocal = async (url) => (await (await fetch(`${url}/api/site`)).json()).local !== null;
  const urls = [service.url, ...hosts.map((host) => `http://${host}`)];
  assert.deepEqual(await Promise.all(urls.map(isLocal)), [true, false, false]);
});
