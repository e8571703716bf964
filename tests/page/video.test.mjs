// Scan my cube, from Chromium's fake camera.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { eventually, launch, press, pressAfresh, reads, shows } from "./browser.mjs";
import { screenTest } from "./fixture.mjs";
import { drawPhoto, drawSet } from "./photos/drawing.mjs";
import { writeFrame } from "./photos/files.mjs";
import { facesTaken, toured } from "./scanning.mjs";
import { applied, judge } from "./service.mjs";

const set = drawSet(13, { width: 640, height: 480, room: "clutter" });
const [faces, room] = [toured(set.photos), drawPhoto(set, null)];
const folder = mkdtempSync(join(tmpdir(), "camera "));
const video = join(folder, "video.y4m");
writeFrame(video, room, "w");
const filming = await launch([
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  `--use-file-for-fake-video-capture=${video}`,
]);
after(async () => {
  await filming.close();
  rmSync(folder, { recursive: true });
});
const options = { browser: () => filming };
const advice = (page) => page.locator(".advice [role=status]");
const isFilming = (page) =>
  page
    .locator("video")
    .first()
    .evaluate(({ srcObject }) => !!srcObject);

screenTest(
  "the camera goes from the first face to a solved cube",
  async (open) => {
    const page = await open("/scan?size=3");
    await press(page, "Use the camera");
    await reads(advice(page), /Hold the face in the grid/);
    // It faces the user, so its preview is a mirror. What is read must not be.
    await page.locator(".frame.mirrored").waitFor();
    for (const [i, face] of faces.slice(0, 5).entries()) {
      await page.getByText(`Face ${i + 1} of 6`).waitFor();
      writeFrame(video, face);
      await reads(advice(page), /That face is taken/);
      await eventually(() => facesTaken(page), i + 1);
      if (i !== 3) continue;
      // The way to the top leads past the front.
      writeFrame(video, room);
      await reads(advice(page), /Hold the face in the grid/);
      writeFrame(video, drawPhoto(set, "F"));
      await reads(advice(page), /That face is taken/);
      assert.equal(await facesTaken(page), 4);
    }
    writeFrame(video, faces[5]);
    await page.waitForURL("/solve");
    await shows(page, set.state);
    assert.equal(await page.getByText("Put right").count(), 0);
    await press(page, "Solve");
    await page.locator("a.go").click();
    await page.locator(".chips button").first().waitFor();
    const moves = await page.locator(".chips button").allInnerTexts();
    assert.ok(judge("cube.is_solved(given)", applied(set.state, moves.join(" "))));
  },
  options,
);

screenTest(
  "a face taken by hand is shown for checking, and retaken from the video",
  async (open) => {
    writeFrame(video, room);
    const page = await open("/scan?size=3");
    await press(page, "Use the camera");
    await reads(advice(page), /Hold the face in the grid/);
    await pressAfresh(page, "Take now");
    await page.getByRole("button", { name: "Front face, to check" }).waitFor();
    assert.ok(!(await isFilming(page)));
    writeFrame(video, faces[0]);
    await pressAfresh(page, "Retake");
    await page.getByRole("button", { name: "Front face, taken" }).waitFor();
    await page.getByText("Face 2 of 6").waitFor();
    await pressAfresh(page, "Stop");
    await eventually(() => isFilming(page), false);
  },
  options,
);

screenTest(
  "a camera that cannot be had leaves photos",
  async (open) => {
    const page = await open("/scan");
    await press(page, "Use the camera");
    await reads(advice(page), /or use photos\.$/);
    assert.ok(await page.getByRole("button", { name: "Choose photos" }).isVisible());
  },
);
