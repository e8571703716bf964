// Scan my cube, from photos.
import assert from "node:assert/strict";

import { eventually, holdBack, middleOf, newTab, PHONE, pick, press } from "./browser.mjs";
import { pressAfresh, reads, shows } from "./browser.mjs";
import { firefox, pageTest, screenTest } from "./fixture.mjs";
import { chooseScene, drawPhoto, drawSet } from "./photos/drawing.mjs";
import { jpegOf } from "./photos/files.mjs";
import { choosePhotos, facesTaken, misreadCount, photoFiles, readCube } from "./scanning.mjs";
import { answerTo, startService } from "./service.mjs";

const threeByThree = drawSet(1);
const advice = (page) => page.locator(".advice [role=status]");
const corners = (page) => page.getByRole("button", { name: /corner/ });
const withoutHttps = (page) => page.addInitScript(() => delete Navigator.prototype.mediaDevices);

async function withPhotos(open, { size, photos }) {
  const page = await open(`/scan?size=${size}`);
  await choosePhotos(page, await photoFiles(page, photos));
  await page.locator(".scan[aria-busy=false]").getByText("All six are taken").waitFor();
  return page;
}

/** Where the screen shows a photo's point. */
async function onScreen(page, { width }, [x, y]) {
  const frame = await page.locator(".viewfinder .frame").boundingBox();
  return { x: frame.x + (x * frame.width) / width, y: frame.y + (y * frame.width) / width };
}

for (const seed of [2, 3, 4, 5, 6, 7]) {
  screenTest(`drawn set ${seed} is read rightly, and only its colours are sent`, async (open) => {
    const set = drawSet(seed);
    const page = await withPhotos(open, set);
    const sent = [];
    page.on("request", (request) => sent.push(request.postData() ?? ""));
    assert.equal(misreadCount(await readCube(page), set.state), 0);
    assert.ok(sent.join("").length < 30 * set.state.length);
  });
}

screenTest(
  "photos are read in Firefox",
  async (open) => {
    const page = await open("/scan?size=3");
    const files = await photoFiles(page, threeByThree.photos, { sideways: true });
    await page.locator("input[multiple]").setInputFiles(files);
    assert.equal(misreadCount(await readCube(page), threeByThree.state), 0);
  },
  { browser: firefox },
);

screenTest(
  "a phone with no HTTPS takes large, sideways photos one by one, through a reload",
  async (open) => {
    const page = await open("/scan?size=3", withoutHttps);
    await page.getByText("Live video needs HTTPS").waitFor();
    const files = await photoFiles(page, threeByThree.photos, { sideways: true });
    files[0] = await jpegOf(page, threeByThree.photos[2], "big.jpg", { sideways: true, zoom: 6 });
    for (const [i, file] of files.entries()) {
      await choosePhotos(page, file, "Take a photo");
      await eventually(() => facesTaken(page), i + 1);
      if (i === 2) await page.reload();
    }
    assert.equal(await readCube(page), threeByThree.state);
    assert.equal(await page.getByText("Put right").count(), 0);
  },
  { device: PHONE },
);

screenTest("faces that are turned or out of order are put right, and it says so", async (open) => {
  const [up, right, front, down, left, back] = threeByThree.photos;
  const page = await withPhotos(open, { size: 3, photos: [up, left, front, down, right, back] });
  await press(page, "Turn ↻");
  assert.equal(misreadCount(await readCube(page), threeByThree.state), 0);
  await page.getByText(/Put right: /).waitFor();
});

screenTest(
  "corners are dragged by mouse, by touch and by keys",
  async (open) => {
    const page = await withPhotos(open, threeByThree);
    const photo = threeByThree.photos[3];
    const tiles = () => page.locator(".strip [aria-current=true] .tiles").innerHTML();
    const touch = await page.context().newCDPSession(page);
    const drags = {
      async mouse(from, to) {
        await page.mouse.move(from.x, from.y);
        await page.mouse.down();
        await page.mouse.move(to.x, to.y, { steps: 3 });
        await page.mouse.up();
      },
      async touch(from, to) {
        const strokes = { touchStart: [from], touchMove: [to], touchEnd: [] };
        for (const [type, touchPoints] of Object.entries(strokes)) {
          await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
        }
      },
    };
    const [a, b, c, d] = photo.corners;
    const dented = [0, 1].map((i) => (a[i] + b[i] + 4 * c[i] + d[i]) / 7);
    const drag = async (how, corner, point) =>
      drags[how](await middleOf(corners(page).nth(corner)), await onScreen(page, photo, point));
    await drag("mouse", 0, dented);
    await reads(advice(page), /No face has that shape/);
    await drag("touch", 0, a);
    await reads(advice(page), /This is the bottom face/);

    const [before, place] = [await tiles(), await middleOf(corners(page).first())];
    for (let i = 0; i < 4; i++) await corners(page).first().press("Shift+ArrowLeft");
    assert.ok((await middleOf(corners(page).first())).x < place.x - 20);
    assert.notEqual(await tiles(), before);
    await drag("touch", 0, a);
    assert.equal(await readCube(page), threeByThree.state);
  },
  { device: PHONE },
);

screenTest("a photo with no face is marked, and can be retaken alone", async (open) => {
  const wall = drawPhoto(chooseScene(threeByThree.state, 1, { room: "wall" }), null);
  const page = await withPhotos(open, { size: 3, photos: threeByThree.photos.with(1, wall) });
  await page.getByRole("button", { name: "Right face, to check" }).waitFor();
  await reads(advice(page), /not clear here/);
  await press(page, "Retake");
  await choosePhotos(page, await jpegOf(page, threeByThree.photos[1], "again.jpg"));
  await page.getByRole("button", { name: "Right face, taken" }).waitFor();
  assert.equal(await readCube(page), threeByThree.state);
});

screenTest("a size that is chosen stays chosen while the faces are found again", async (open) => {
  const page = await open("/scan?size=5");
  await choosePhotos(page, await jpegOf(page, threeByThree.photos[2], "a.jpg"));
  await eventually(() => facesTaken(page), 1);
  await pick(page, "3×3");
  await reads(advice(page), /^This is the front face/);
});

screenTest("the right size is offered, and the photos are kept", async (open) => {
  const page = await withPhotos(open, { ...threeByThree, size: 5 });
  await press(page, "Scan a 3×3");
  await page.getByRole("radio", { name: "3×3", checked: true }).waitFor();
  assert.equal(await readCube(page), threeByThree.state);
});

screenTest("a slow reading is asked for once, and a slip leads to a new scan", async (open) => {
  const page = await withPhotos(open, threeByThree);
  const release = await holdBack(page, "**/api/read");
  let readings = 0;
  page.on("request", (request) => (readings += request.url().endsWith("/api/read")));
  await pressAfresh(page, "Read the cube");
  await reads(advice(page), "Reading the colours…");
  await pressAfresh(page, "Read the cube");
  release();
  await shows(page, threeByThree.state);
  assert.equal(readings, 1);

  await page.goto(answerTo("R U F", 3, { at: 2 }));
  await press(page, "Lost?");
  await pressAfresh(page, "Scan again");
  await page.getByText("Face 1 of 6").waitFor();
  await pressAfresh(page, "Undo");
  await eventually(() => facesTaken(page), 6);
});

screenTest("two tabs share a scan, and a new scan can be undone", async (open) => {
  const page = await open("/scan?size=3");
  const other = await newTab(page, "/scan");
  const files = await photoFiles(page, threeByThree.photos);
  await choosePhotos(page, files.slice(0, 2));
  await eventually(() => facesTaken(other), 2);
  await choosePhotos(other, files.slice(2));
  await eventually(() => facesTaken(page), 6);
  await page.getByRole("button", { name: "New scan" }).dblclick();
  await eventually(() => facesTaken(other), 0);
  await pressAfresh(page, "Undo");
  assert.equal(await readCube(other), threeByThree.state);
});

screenTest(
  "what is no picture, or too many, or damaged in storage, costs nothing",
  async (open) => {
    const page = await open("/scan?size=3");
    const photo = await jpegOf(page, threeByThree.photos[2], "a.jpg");
    const text = { name: "<b>.heic", mimeType: "image/heic", buffer: Buffer.from("no picture") };
    await choosePhotos(page, [photo, text]);
    await reads(advice(page), /cannot open “<b>.heic”/);
    await choosePhotos(page, Array(7).fill(photo));
    await reads(advice(page), /7 photos, but 5 are wanted/);
    assert.equal(await facesTaken(page), 1);
    for (const damaged of ["{}", '{"size":3,"shots":{"F":{}}}', '{"size":3,"shots":7}']) {
      await page.evaluate((value) => localStorage.setItem("shortcube.v1.scan", value), damaged);
      await page.reload();
      await page.getByText("Face 1 of 6").waitFor();
    }
  },
);

screenTest("every control is in sight on a small or a sideways phone", async (open) => {
  const page = await open("/scan", withoutHttps);
  await pick(page, "3×3");
  await choosePhotos(page, await jpegOf(page, threeByThree.photos[2], "a.jpg"));
  await eventually(() => facesTaken(page), 1);
  for (const [width, height] of [
    [390, 720],
    [320, 568],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    for (const control of await page.locator("main button:visible, .viewfinder").all()) {
      const box = await control.boundingBox();
      const fits = box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      assert.ok(fits, `${await control.innerText()} at ${width}×${height}`);
    }
  }
});

pageTest(
  "with the solver off, it says so before anything is scanned",
  async (open) => {
    const page = await open("/scan");
    await page.getByText("Scanning needs it").waitFor();
    assert.equal(await page.getByRole("button", { name: "Choose photos" }).count(), 0);
  },
  { serve: () => startService(["--solver", "off"]) },
);
