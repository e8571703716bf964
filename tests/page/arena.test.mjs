// Matches, creating them, and leaderboards.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { tmpdir } from "node:os";

import { DESKTOP, eventually, PHONE, pick, press, reads, shows, stateOn } from "./browser.mjs";
import { pageTest } from "./fixture.mjs";
import { applied, python, ROOT, solved } from "./service.mjs";

const MARKUP = `<img src=x onerror=alert(1)>"'&amp;`;
const seat = (page, nth) => page.locator(".seat").nth(nth);
const counts = async (within) => (await within.locator(".stat strong").allInnerTexts()).slice(1);

pageTest("a spectator sees each thing at its time, and no sooner", async (open, service) => {
  const match = await service.create({ entrant_count: 2, trial_count: 2 });
  const page = await open(match.spectator_url);
  const bodies = [];
  page.on("response", (response) => bodies.push(response.text().catch(() => "")));
  const received = async () => (await Promise.all(bodies)).join();

  const ann = await service.enter(match, 0, MARKUP, 0, { claimed_model: MARKUP });
  await ann.move("R r 2-3Uw 2-3Uw' r'");
  await reads(page.locator(".empty h2"), "1 of 2 entrants started");
  assert.doesNotMatch(await received(), /[URFDLB]{54}|onerror/);

  const bob = await service.enter(match, 1, "Bob");
  await bob.move("U F2");
  await shows(seat(page, 0), applied(ann.state, "R"));
  await shows(seat(page, 1), applied(bob.state, "U F2"));
  await eventually(() => counts(seat(page, 0)), ["5", "2"]);
  await reads(seat(page, 0).locator("h2"), MARKUP);

  const solution = ann.solution();
  await ann.move(`R' ${solution}`);
  await reads(seat(page, 0).locator(".badge"), "Solved");
  await shows(seat(page, 0), solved(3));
  const whileOpen = await received();

  const { scramble } = (await bob.abandon()).run;
  await reads(page.locator(".facts .moves"), scramble);
  await reads(seat(page, 1).locator(".badge"), "Gave up");
  const moves = JSON.stringify(solution.split(" ")).slice(1);
  assert.deepEqual([whileOpen.includes(moves), whileOpen.includes(scramble)], [false, false]);
  assert.ok((await received()).includes(moves));
  assert.doesNotMatch(await received(), /[0-9a-f]{64}/);

  const next = [await service.enter(match, 0, "Ann", 1), await service.enter(match, 1, "Bob", 1)];
  await shows(seat(page, 0), next[0].state);
  for (const entrant of next) await entrant.abandon();
  await reads(page.locator(".facts"), /Seed [0-9a-f]{64}/);
  await page.getByRole("link", { name: "1", exact: true }).click();
  await press(page, "Find par");
  await reads(seat(page, 0).locator(".badge"), /Solved, \d+ over par/);
  await reads(page.locator(".facts"), /Par is \d+ moves, (not )?proven to be the fewest/);
});

pageTest(
  "pausing, seeking and a dropped connection lose nothing, and touch no run",
  async (open, service) => {
    const match = await service.create({ size: 4 });
    const ann = await service.enter(match, 0, "Ann");
    const page = await open(match.spectator_url);
    const isAfter = (moves) => shows(page, applied(ann.state, moves));
    await ann.move("Rw");
    await isAfter("Rw");

    await press(page, "Pause");
    const heard = page.waitForResponse(async (response) =>
      (await response.text()).includes('"U2"'),
    );
    await ann.move("U2");
    await heard;
    await page.waitForRequest(/seen=3/);
    assert.equal(await stateOn(page), applied(ann.state, "Rw"));
    await press(page, "Live");
    await isAfter("Rw U2");

    await page.context().setOffline(true);
    await page.getByText("No connection").waitFor();
    for (const moves of ["F", "2D' x", "B"]) await ann.move(moves);
    await page.context().setOffline(false);
    const all = "Rw U2 F 2D' x B";
    await isAfter(all);
    await reads(page.locator(".solution"), all);

    await page.getByRole("slider").fill("0");
    await isAfter("");
    await pick(page, "16×");
    await press(page, "Play");
    await isAfter(all);
    assert.equal((await ann.abandon()).run.tool_call_count, 7);

    await reads(page.locator(".seat .badge"), "Gave up");
    const first = await page.getByRole("button", { name: "Replay" }).evaluate((replay) => {
      replay.click();
      return document.querySelector(".seat .badge").textContent;
    });
    assert.equal(first, "Solving");
    await reads(page.locator(".seat .badge"), "Gave up");
    await isAfter(all);
  },
  { excused: /ERR_INTERNET_DISCONNECTED/ },
);

pageTest("a match made on the page is played with what the page gave", async (open) => {
  const page = await open("/create");
  await pick(page, "Sprint");
  await pick(page, "2×2");
  await pick(page, "Ranked");
  await press(page, "Create the match");
  await reads(page.getByRole("alert"), /Only a runner/);
  await pick(page, "Public");
  await page.getByLabel("Entrants").fill("2");
  await press(page, "Create the match");
  await page.getByText("Only this tab has").waitFor();
  await page.getByRole("button", { name: "Copy" }).first().click();
  const configuration = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  const { command, args, env } = configuration.mcpServers.cubebench;
  const briefs = (await page.locator("pre").allInnerTexts()).slice(1);
  assert.equal(briefs.length, 2);
  for (const brief of briefs) {
    const { rounds, ...ids } = JSON.parse(brief.slice(brief.indexOf("{")));
    const entry = { ...ids, ...rounds[0], metadata: { display_name: "Harness" } };
    const params = { name: "cubebench_start_run", arguments: entry };
    const input = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
    const output = execFileSync(command, args, {
      input,
      cwd: tmpdir(),
      env: { ...process.env, ...env },
    });
    const { run } = JSON.parse(output).result.structuredContent;
    assert.deepEqual([run.league, run.size], ["sprint", 2]);
  }
  // The service takes a moment to notice that the harnesses have gone.
  const view = page.url().replace("/create?match=", "/api/matches/");
  await eventually(async () => (await (await fetch(view)).json()).match.status, "completed");
  await page.reload();
  await page.getByText("That match is over").waitFor();
  const kept = await page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, location.href]),
  );
  assert.doesNotMatch(kept + (await page.content()), /cb_/);
  await page.goto("/matches");
  await reads(page.locator(".match"), /2×2 Sprint\s+Finished\s+Harness, Harness/);
});

pageTest(
  "a runner's token makes a ranked match, and a private one never shows",
  async (open, service) => {
    const page = await open("/create");
    await pick(page, "Ranked");
    await page.getByLabel("Access token").fill(` Bearer ${service.token} `);
    await press(page, "Create the match");
    await reads(page.locator("pre").first(), new RegExp(`${service.url}/mcp`));
    const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    assert.ok(!kept.includes(service.token));
    const hidden = await service.create({ visibility: "private", size: 6 });
    await page.goto("/matches");
    await reads(page.locator(".cards"), /^3×3 Live\s+Waiting\s+Ranked[^×]*$/);
    await page.goto(`/matches/${hidden.match_id}`);
    await reads(page.locator(".empty"), /no such match/);
  },
  { excused: /status of 404/ },
);

pageTest("empty pages say what to do, and a board leads to its best run", async (open, service) => {
  const [list, page] = [await open("/matches"), await open("/boards")];
  await reads(page.locator(".empty"), /Nobody is on this board yet.*Create a match/s);
  execFileSync("sh", ["-c", await list.locator(".empty pre").innerText()], { cwd: ROOT });
  await reads(list.locator(".match .names"), "shortcube solver");

  const match = await service.create({ ranked: true, entrant_count: 2, size: 2 });
  const [bob, ann] = [await service.enter(match, 0, "Bob"), await service.enter(match, 1, MARKUP)];
  await ann.move(ann.solution());
  await bob.abandon();
  await pick(page, "Verified");
  await pick(page, "2×2");
  await page.reload();
  await eventually(() => page.locator("tbody b").allInnerTexts(), [MARKUP, "Bob"]);

  const key = (await service.call("get_results", { match_id: match.match_id })).public_key;
  for (const form of ["JSON", "CSV"]) {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: `Export ${form}` }).click();
    const file = await (await download).path();
    assert.equal(
      python(["-m", "solver.arena", "verify", file, "--public-key", key]),
      "2 of 2 results verify.",
    );
  }
  await page.getByRole("link", { name: "Best run" }).click();
  await reads(page.locator(".seat[aria-current] h2"), MARKUP);
  await reads(list.locator(".match .names").first(), `Bob, ${MARKUP}`);
});

pageTest(
  "another site cannot make a match, start a solve or frame the page",
  async (open, service) => {
    const other = createServer((_, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(`<main><h1>Elsewhere</h1><iframe src="${service.url}/create"></iframe></main>`);
    });
    await once(other.listen(0, "127.0.0.1").unref(), "listening");
    const page = await open(`http://127.0.0.1:${other.address().port}`);
    const network = await page.context().newCDPSession(page);
    const statuses = [];
    network.on("Network.responseReceivedExtraInfo", ({ statusCode }) => statuses.push(statusCode));
    await network.send("Network.enable");
    const posts = {
      create: { league: "live", size: 3 },
      solve: { state: solved(2), metric: "all", seconds: 1 },
    };
    for (const [path, body] of Object.entries(posts)) {
      const post = ([url, body]) =>
        fetch(url, { method: "POST", mode: "no-cors", body }).then(String, String);
      await page.evaluate(post, [`${service.url}/api/${path}`, JSON.stringify(body)]);
    }
    await eventually(() => statuses.filter((status) => status !== 200), [403, 403]);
    assert.ok(page.errors.some((error) => error.includes("frame-ancestors")));
    await reads((await open("/matches")).locator(".empty h2"), "No matches yet");
    other.close();
  },
  { excused: /frame-ancestors|Failed to load resource/ },
);

for (const [name, device, dark] of [
  ["a phone, dark", PHONE, true],
  ["a desktop, light", DESKTOP, false],
]) {
  pageTest(
    `every screen fits ${name}, and loads nothing from elsewhere`,
    async (open, service) => {
      const matches = [
        await service.create({ size: 7, entrant_count: 8, trial_count: 20 }),
        await service.create({}),
      ];
      for (let nth = 0; nth < 8; nth++) await service.enter(matches[0], nth, "W".repeat(80));
      await (
        await service.enter(matches[1], 0, "W".repeat(80), 0, { claimed_model: "M".repeat(200) })
      ).abandon();
      const answer = `/answer#v=1&cube=${applied(solved(5), "Rw2")}&moves=Rw2`;
      const paths = [
        "/",
        "/solve",
        answer,
        "/workshop",
        "/matches",
        "/boards",
        "/create",
        "/guide",
      ];
      const page = await open("/guide");
      page.on(
        "request",
        (request) => request.url().startsWith(service.url) || page.errors.push(request.url()),
      );
      for (const path of [...paths, ...matches.map((match) => match.spectator_url)]) {
        await page.goto(path);
        await page.locator("main .card:visible").first().waitFor();
        const [width, ground] = await page.evaluate(() => [
          document.documentElement.scrollWidth,
          getComputedStyle(document.body).backgroundColor,
        ]);
        assert.deepEqual(
          [width, parseInt(ground.slice(4)) < 128],
          [device.viewport.width, dark],
          path,
        );
      }
    },
    { device: { ...device, colorScheme: dark ? "dark" : "light" } },
  );
}
