// Nothing is lost: not to another tab, a reload, or damaged or older storage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { eventually, newTab, paste, pick, press, reads, shows, stateOn } from "./browser.mjs";
import { screenTest } from "./fixture.mjs";
import { answerTo, applied, scramble, solved } from "./service.mjs";

const paint = (page, column) =>
  page.getByRole("button", { name: `Row 1, column ${column}` }).click();
const store = (page, entries) =>
  page.evaluate((entries) => void Object.assign(localStorage, entries), entries);

screenTest("two tabs paint one cube, and each keeps its own size", async (open) => {
  const first = await open("/solve");
  await pick(first, "2×2");
  const second = await newTab(first, "/solve");
  await paint(first, 1);
  await shows(second, `${".".repeat(8)}U${".".repeat(15)}`);
  await paint(second, 2);
  const both = `${".".repeat(8)}UU${".".repeat(14)}`;
  await shows(first, both);

  await paste(second, "R U");
  await reads(first.locator(".message"), /changed in another tab/);
  await pick(second, "4×4");
  await first.reload();
  await press(first, "Undo");
  await shows(first, both);
  await press(first, "Redo");
  await shows(first, applied(solved(2), "R U"));
});

screenTest("two tabs of the workshop share their moves, even as one closes", async (open) => {
  const first = await open("/workshop");
  const [second, idle] = [await newTab(first, "/workshop"), await newTab(first, "/workshop")];
  await press(first, "R");
  await reads(second.locator("p.made"), "R");
  await press(second, "U");
  await reads(first.locator("p.made"), "R U");
  await press(first, "F");
  await second.goto("/guide");
  await idle.close();
  await first.reload();
  await reads(first.locator("p.made"), "R U F");
});

screenTest("a tab that has heard nothing still overwrites nothing", async (open) => {
  const deaf = (page) =>
    page.addInitScript(() => addEventListener("storage", (e) => e.stopImmediatePropagation()));
  const asleep = await open("/workshop", deaf);
  await press(asleep, "R");
  const other = await newTab(asleep, "/workshop");
  await press(other, "U");
  await asleep.goto("/solve");
  await other.reload();
  await reads(other.locator("p.made"), "R U");
  await other.goto("/solve");
  await paint(other, 1);
  await paint(asleep, 2);
  await eventually(async () => (await stateOn(other)).slice(50, 53), "UU.");
});

screenTest("an answer is taken up where it was left", async (open) => {
  const page = await open("/solve");
  await pick(page, "3×3");
  await paste(page, "R U F D");
  await press(page, "Solve");
  await page.locator("a.go").click();
  await press(page, "Next →");
  await press(page, "Next →");
  await page.getByRole("link", { name: "Solve", exact: true }).click();
  await page.locator("a.go").click();
  await reads(page.locator(".cue"), /^Move 3 of 4/);

  await page.goto("/guide");
  await page.goto(answerTo("L B D", 4));
  await press(page, "Next →");
  await page.getByRole("link", { name: "Solve", exact: true }).click();
  await page.getByRole("link", { name: "Go on from move 2 of 3" }).click();
  await reads(page.locator(".cue"), /^Move 2 of 3/);
});

screenTest("no value in storage breaks a screen", async (open) => {
  const page = await open("/solve");
  await pick(page, "3×3");
  await paste(page, "R U");
  await press(page, "Solve");
  await page.locator("a.go").click();
  await press(page, "Next →");
  await pick(page, "8 s");
  const answer = page.url();
  await page.goto("/workshop");
  for (const name of ["R", "Restart", "U", "Undo"]) await press(page, name);
  await page.goto("/guide");
  const names = await page.evaluate(() => Object.keys(localStorage));
  names.push(
    ...["letters", "search", "solve.5", "workshop.solves", "workshop.length"].map(
      (name) => `shortcube.v1.${name}`,
    ),
  );
  const nearly = { size: 3, seed: 1, scramble: "R", words: ["Q"], state: solved(3), answer: {} };
  for (const value of ["{}", "[{}, null]", "9", JSON.stringify(nearly)]) {
    for (const [path, control] of [
      ["/solve", ".easel .sticker"],
      ["/workshop", ".pad button:nth-child(7)"], // a rotation, so that no clock is saved on leaving
      [answer, ".controls .primary"],
    ]) {
      await store(page, Object.fromEntries(names.map((name) => [name, value])));
      await page.evaluate(() => sessionStorage.clear());
      await page.goto(path);
      await page.locator("main h1, .empty").first().waitFor();
      assert.equal(await page.locator(".empty").count(), 0, `${path} with ${value}`);
      await page.locator(control).first().click();
    }
  }
});

screenTest("with storage forbidden, the page works and says so", async (open) => {
  const page = await open("/solve", (page) =>
    page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    }),
  );
  for (const column of [1, 2, 3]) await paint(page, column);
  await press(page, "Undo");
  assert.equal((await stateOn(page)).slice(50, 53), "UU.");
  assert.equal(await page.locator("body.unsaved").count(), 1);
});

screenTest("a link and storage that an earlier release wrote open whole", async (open) => {
  const { link, storage } = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url)));
  const fields = new URLSearchParams(link.split("#")[1]);
  const moves = fields.getAll("moves").join(" ").split(" ");
  const state = applied(solved(5), scramble(7, 5));
  const page = await open(link);
  await shows(page, applied(state, moves.slice(0, 2)));
  assert.deepEqual(await page.locator(".chips button").allInnerTexts(), moves);
  assert.equal(await page.locator(".stages li").count(), fields.getAll("goal").length);

  await store(page, storage);
  await page.goto("/solve");
  await shows(page, state);
  assert.equal(await page.locator("a.go").getAttribute("href"), link.replace("at=2", "at=0"));
  for (const name of ["Fewer turns", "2 s"]) {
    assert.ok(await page.getByRole("radio", { name, exact: true }).isChecked());
  }
  assert.ok(await page.getByLabel("Letters").isChecked());
  await reads(page.locator(".painter h3"), /^Right face/);
  assert.equal(await page.locator("textarea").inputValue(), scramble(7, 5));
  await pick(page, "2×2");
  await shows(page, `${".".repeat(6)}B${".".repeat(17)}`);

  await page.goto("/workshop");
  await shows(page, applied(solved(3), `${scramble(5, 3, 3)} R U'`));
  assert.notEqual(await page.getByRole("timer").innerText(), "0:00.00");
  await press(page, "Redo");
  await reads(page.locator("p.made"), "R U' F");
  await reads(page.locator(".solves tbody"), /2 · 3 moves.*on par/s);
});
