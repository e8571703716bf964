// Using the scanner as a person would.
import { FACES } from "../../solver/shortcube/arena/page/cube/geometry.js";
import { TOUR } from "../../solver/shortcube/arena/page/scan/tour.js";
import { pressAfresh, stateOn } from "./browser.mjs";
import { jpegOf } from "./photos/files.mjs";

/** Things that are in the order URFDLB, in the order that the scanner asks for them. */
export const toured = (things) => TOUR.map((face) => things[FACES.indexOf(face)]);

export const photoFiles = (page, photos, options) =>
  Promise.all(toured(photos).map((photo, i) => jpegOf(page, photo, `IMG_${i}.jpg`, options)));

export async function choosePhotos(page, files, label = "Choose photos") {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), pressAfresh(page, label)]);
  await chooser.setFiles(files);
}

/** The state that the Solve screen then shows. */
export async function readCube(page) {
  await page.locator(".scan[aria-busy=false]").waitFor();
  await pressAfresh(page, "Read the cube");
  await page.locator(".net .sticker").first().waitFor({ state: "attached" });
  return stateOn(page);
}

/** How many stickers must be mended, whatever the six colours are called. */
export function misreadCount(read, truth) {
  const pairs = [...truth].map((letter, i) => letter + read[i]);
  const count = (pair) => pairs.filter((each) => each === pair).length;
  const mostRight = ([letter, ...rest], names) =>
    letter
      ? Math.max(
          ...[...names].map(
            (name) => count(letter + name) + mostRight(rest, names.replace(name, "")),
          ),
        )
      : 0;
  return truth.length - mostRight([...FACES], FACES);
}

export const facesTaken = (page) => page.locator(".strip .tiles:not(:empty)").count();
