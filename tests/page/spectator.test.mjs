// What a spectator needs to be told, and what the maker of a match must not lose.
import assert from "node:assert/strict";

import { eventually, PHONE, pick, press, reads, shows } from "./browser.mjs";
import { pageTest } from "./fixture.mjs";
import { applied } from "./service.mjs";

const LONG = "a-laboratory/a-very-long-name-for-a-model-2026-12-01-instruct";
const seat = (page, nth) => page.locator(".seat").nth(nth);
const cells = (page) =>
  page.locator("tbody tr").evaluateAll((rows) => rows.map((r) => [...r.cells].map((c) => c.innerText)));
const isCut = (element) => element.scrollWidth > element.clientWidth;

pageTest(
  "a match says what it waits for, who leads and who won, under whole names",
  async (open, service) => {
    const match = await service.create({ size: 2, entrant_count: 2, trial_count: 2 });
    const enter = (nth, round) => service.enter(match, nth, `${LONG}-${"AB"[nth]}`, round);
    const page = await open(match.spectator_url);
    let [a, b] = [await enter(0, 0), await enter(1, 0)];
    await a.move(a.solution());
    await b.move("R U Q7 F");
    await reads(seat(page, 1).locator(".refusal"), "Move 3 was refused: Q7");
    await reads(page.locator(".scoreboard h2"), `${LONG}-A leads`);
    await reads(page.locator(".waiting"), /Round 2 is waiting for .*-A and .*-B to start, until/);
    assert.equal(await seat(page, 1).locator("h2").evaluate(isCut), false);

    a = await enter(0, 1);
    await reads(page.locator(".waiting"), new RegExp(`waiting for ${LONG}-B to start`));
    b = await enter(1, 1);
    const solution = a.solution();
    for (const entrant of [b, a]) await entrant.move(solution);
    await reads(page.locator(".scoreboard h2"), `${LONG}-A won`);
    const totals = (await cells(page)).map((row) => row.slice(0, 3));
    assert.deepEqual(totals, [
      ["1", `${LONG}-A`, "2/2"],
      ["2", `${LONG}-B`, "1/2"],
    ]);
    await page.goto("/matches");
    await reads(page.locator(".verdict"), `${LONG}-A won`);
    assert.equal(await page.locator(".names").evaluate(isCut), false);
  },
  { device: PHONE },
);

pageTest("a Sprint is replayed move by move, with all of it shown", async (open, service) => {
  const match = await service.create({ league: "sprint", entrant_count: 2 });
  const [ann, bob] = [await service.enter(match, 0, "Ann"), await service.enter(match, 1, "Bob")];
  const moves = "R U F D L B R2 U2 F2 D2 L2 B2".split(" ");
  await service.call("submit_solution", { ...ann.keys, sequence: moves.join(" ") });
  await service.call("submit_solution", { ...bob.keys, sequence: "R U 4R F" });
  const page = await open(match.spectator_url);
  const isAfter = (count) => shows(seat(page, 0), applied(ann.state, moves.slice(0, count)));
  await reads(seat(page, 0).locator(".solution"), moves.join(" "));
  await reads(seat(page, 1).locator(".solution"), "R U 4R F");
  await reads(seat(page, 1).locator("mark"), "4R");
  await reads(page.locator(".scoreboard h2"), "Nobody solved a cube");

  await press(page, "Previous move");
  await isAfter(11);
  await seat(page, 0).getByText("F", { exact: true }).click();
  await isAfter(3);
  await press(page, "Next move");
  await isAfter(4);
  await reads(seat(page, 0).locator(".solution [aria-current]"), "D");
  const steps = await page.getByRole("slider").evaluate((slider) =>
    Array.from({ length: 1001 }, (_, notch) => {
      slider.value = notch;
      slider.dispatchEvent(new Event("input"));
      return document.querySelector(".seat .stat:nth-child(2) strong").textContent;
    }),
  );
  assert.equal(new Set(steps).size, moves.length + 1);
});

pageTest("a ranked round shows counts, and its cubes only when over", async (open, service) => {
  const match = await service.create({ ranked: true, entrant_count: 2 });
  const [ann, bob] = [await service.enter(match, 0, "Ann"), await service.enter(match, 1, "Bob")];
  const page = await open(match.spectator_url);
  await ann.move("R U2");
  await reads(seat(page, 0).locator(".stat strong").nth(1), "2");
  assert.equal(await page.locator(".net").count(), 0);
  await ann.abandon();
  await service.call("void_run", bob.keys);
  await shows(seat(page, 0), applied(ann.state, "R U2"));
  await reads(seat(page, 1), /this is no attempt/);
});

pageTest("a name that shows nothing is refused, and the seat stays free", async (open, service) => {
  const match = await service.create({});
  const page = await open(match.spectator_url);
  await assert.rejects(service.enter(match, 0, "\u200b"), /must not be blank/);
  await service.enter(match, 0, "Ann");
  await reads(seat(page, 0).locator("h2"), "Ann");
});

pageTest("every page of finished matches shows what is running", async (open, service) => {
  for (let made = 0; made < 21; made++) {
    await service.call("cancel_match", { match_id: (await service.create({})).match_id });
  }
  await service.create({ size: 5 });
  const page = await open("/matches");
  await page.getByRole("link", { name: "Older" }).click();
  await eventually(() => page.locator(".match h3").allInnerTexts(), ["5×5 Live", "3×3 Live"]);
});

pageTest(
  "a board retries and refreshes, tells its rows apart, and exports itself",
  async (open, service) => {
    async function play(settings, reasoning_effort, solves) {
      const match = await service.create({ size: 2, ...settings });
      const entrant = await service.enter(match, 0, "Model", 0, { reasoning_effort });
      await (solves ? entrant.move(entrant.solution()) : entrant.abandon());
    }
    const page = await open("/boards");
    await page.context().setOffline(true);
    await pick(page, "2×2");
    await page.getByText("No connection").waitFor();
    await play({}, "low", false);
    await page.context().setOffline(false);
    await reads(page.locator("tbody"), /effort low/);
    assert.equal(await page.locator(".gold").count(), 0);

    await play({ difficulty: "easy" }, "high", true);
    await reads(page.locator("tr:has(.gold)"), /effort high/);
    await play({ size: 3 }, "elsewhere", false);
    await play({ warmup: true }, "elsewhere", false);
    async function exported() {
      const href = await page.getByRole("link", { name: "Export JSON" }).getAttribute("href");
      const { results } = await (await fetch(service.url + href)).json();
      return results.map(({ metadata }) => metadata.reasoning_effort);
    }
    assert.deepEqual(await exported(), ["low", "high"]);
    await pick(page, "Easy");
    await eventually(async () => (await cells(page)).length, 1);
    assert.deepEqual(await exported(), ["high"]);
  },
  { excused: /ERR_INTERNET_DISCONNECTED/ },
);

pageTest("Create says who starts runs, and when the service hangs", async (open) => {
  const page = await open("/create");
  for (const kind of ["Ranked", "Private"]) {
    await pick(page, kind);
    await page.getByText("Only its owner starts its runs").waitFor();
  }
  await page.route("**/api/create", () => {});
  await press(page, "Create the match");
  await page.getByRole("button", { name: "Creating…" }).waitFor();
  await reads(page.getByRole("alert"), /does not answer/);
  await page.unroute("**/api/create");
  await press(page, "Create the match");
  await page.getByText("Your match is ready").waitFor();
});

pageTest(
  "a match's tokens outlive a reload, and it can be cancelled",
  async (open, service) => {
    const page = await open("/create");
    await pick(page, "Hard");
    await press(page, "Create the match");
    const brief = page.locator("pre", { hasText: "participant_token" });
    const text = await brief.innerText();
    await page.reload();
    await reads(brief, text);
    await page.goto("/create");
    await page.getByRole("link", { name: "3×3 Live" }).click();
    await reads(brief, text);

    const { match_id } = JSON.parse(text.slice(text.indexOf("{")));
    const shown = async () => (await service.call("get_match", { match_id })).match;
    await page.getByRole("button", { name: "Cancel the match" }).dblclick();
    assert.deepEqual([(await shown()).status, (await shown()).difficulty], ["waiting", "hard"]);
    await press(page, "Cancel the match");
    await press(page, "Yes, cancel it");
    await page.getByText("The match is cancelled").waitFor();
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /cb_/);
    await page.goto(`/matches/${match_id}`);
    await reads(page.locator(".empty"), /The match was cancelled/);
  },
  { device: PHONE },
);
