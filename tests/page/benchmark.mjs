// Times the page: a 7x7 that turns without rest, and a match of eight entrants.
import { setTimeout as pause } from "node:timers/promises";

import { launch, newPage, pick, shows } from "./browser.mjs";
import { applied, scramble, startService } from "./service.mjs";

const [TURNS, CALLS, EVERY_MS] = [25, 50, 200];

function report(name, values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  console.log(
    `${name}, ms: median ${at(0.5)}, 99% ${at(0.99)}, most ${at(1)} (of ${values.length})`,
  );
}

/** Notes each frame's length, and when each seat first shows each number of moves. */
function record() {
  const log = (window.log = { frames: [], shown: [] });
  const counts = [...document.querySelectorAll(".seat .stat:nth-child(2) strong")];
  let before;
  requestAnimationFrame(function frame(now) {
    if (before) log.frames.push(now - before);
    before = now;
    counts.forEach((count, seat) => {
      const times = (log.shown[seat] ??= []);
      while (times.length < Number(count.textContent)) times.push(Date.now());
    });
    requestAnimationFrame(frame);
  });
}

async function turning(page, letters) {
  await page.goto("/workshop");
  await pick(page, "7×7");
  await page.getByLabel("Letters").setChecked(letters);
  await page.locator(".net .sticker").nth(293).waitFor();
  await page.keyboard.press("3");
  await page.evaluate(record);
  for (let turn = 0; turn < TURNS; turn++) {
    await Promise.all([page.keyboard.press("ruf"[turn % 3]), pause(EVERY_MS)]);
  }
  report(`7x7${letters ? " with letters" : ""}: a frame`, await page.evaluate("log.frames"));
}

async function watching(page, service, size) {
  const match = await service.create({ size, entrant_count: 8 });
  const entrants = [];
  for (let seat = 0; seat < 8; seat++)
    entrants.push(await service.enter(match, seat, `No. ${seat}`));
  const scripts = entrants.map((_, seat) => scramble(seat, size, CALLS).split(" "));
  const ends = entrants.map(({ state }, seat) => applied(state, scripts[seat]));
  await page.goto(match.spectator_url);
  await page.getByLabel("Letters").uncheck();
  await page.locator(".seat").nth(7).waitFor();
  await page.evaluate(record);
  const sent = await Promise.all(
    entrants.map(async (entrant, seat) => {
      const times = [];
      await pause((seat * EVERY_MS) / 8);
      for (const move of scripts[seat]) {
        times.push(Date.now());
        await Promise.all([entrant.move(move), pause(EVERY_MS)]);
      }
      return times;
    }),
  );
  await page.waitForFunction((calls) => window.log.shown.every((s) => s.length === calls), CALLS);
  const { frames, shown } = await page.evaluate("log");
  for (const [seat, end] of ends.entries()) await shows(page.locator(".seat").nth(seat), end);
  const lags = sent.flatMap((times, seat) => times.map((time, nth) => shown[seat][nth] - time));
  report(`eight ${size}x${size}s: a frame`, frames);
  report(`eight ${size}x${size}s: from a call to its turn's end`, lags);
}

const [browser, service] = [await launch(), await startService()];
try {
  const page = await newPage(browser, {
    baseURL: service.url,
    viewport: { width: 1280, height: 1000 },
  });
  for (const letters of [false, true]) await turning(page, letters);
  for (const size of [3, 7]) await watching(page, service, size);
} finally {
  await browser.close();
  await service.stop();
}
