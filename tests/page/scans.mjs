// Measures the scanner in Chromium, from six photos to the cube on the Solve screen.
//
//   .ci/page scans FOLDER       its states.json names folders that hold U.jpg, R.jpg and so on
//   .ci/page scans SEED COUNT   that many drawn sets, from that seed on
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { FACES, sizeOf } from "../../solver/shortcube/arena/page/cube/geometry.js";
import { launch, newPage, placesOf } from "./browser.mjs";
import { drawSet } from "./photos/drawing.mjs";
import { choosePhotos, misreadCount, photoFiles, readCube } from "./scanning.mjs";
import { startService } from "./service.mjs";

function* setsIn(folder) {
  const states = JSON.parse(readFileSync(join(folder, "states.json"), "utf8"));
  for (const [name, state] of Object.entries(states)) {
    const paths = [...FACES].map((face) => join(folder, name, `${face}.jpg`));
    if (existsSync(paths[0])) yield { name, state, files: () => paths };
  }
}

function* drawnSets(first, count) {
  for (let seed = first; seed < first + count; seed++) {
    const { state, photos } = drawSet(seed);
    yield { name: `seed ${seed}`, state, files: (page) => photoFiles(page, photos) };
  }
}

const [source, count] = process.argv.slice(2);
const [service, browser] = [await startService(), await launch()];
const results = [];
try {
  const page = await newPage(browser, { baseURL: service.url });
  await page.goto("/");
  for (const { name, state, files } of count ? drawnSets(+source, +count) : setsIn(source)) {
    await page.evaluate(() => localStorage.clear());
    await page.goto(`/scan?size=${sizeOf(state)}`);
    await choosePhotos(page, await files(page));
    const wrong = misreadCount(await readCube(page), state);
    const lit = (await placesOf(page, ".lit")).length;
    results.push({ wrong, lit });
    console.log(`${name}: ${wrong} stickers to mend, ${lit} lit`);
  }
} finally {
  await browser.close();
  await service.stop();
}
const howMany = (test) => results.filter(test).length;
console.log(
  `Of ${results.length} sets, ${howMany(({ wrong }) => !wrong)} are right,`,
  `${howMany(({ wrong }) => wrong && wrong <= 2)} have one or two stickers to mend,`,
  `and ${howMany(({ wrong, lit }) => wrong && !lit)} are wrong with nothing lit.`,
);
