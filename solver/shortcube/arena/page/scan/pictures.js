// Getting pictures from files and video, and into and out of storage.

import { h } from "../dom.js";

/** Finding a face needs no more, and six of these fit in local storage. */
const LONGER_SIDE = 640;
const MOST_BYTES = 100e6;

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/** @param {CanvasImageSource} source @param {number} width @param {number} height */
export function shrunk(source, width, height) {
  const scale = Math.min(1, LONGER_SIDE / Math.max(width, height));
  const canvas = h("canvas", {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const pen = penOf(canvas);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  return pen.getImageData(0, 0, canvas.width, canvas.height);
}

/** The browser turns it upright, as its EXIF data says. @param {Blob} blob */
async function decoded(blob) {
  const bitmap = await createImageBitmap(blob);
  const picture = shrunk(bitmap, bitmap.width, bitmap.height);
  bitmap.close();
  return picture;
}

/** @param {File} file */
export async function openPhoto(file) {
  if (file.size > MOST_BYTES) throw new Error(`“${file.name}” is too large for a photo.`);
  return decoded(file).catch(() => {
    throw new Error(`This browser cannot open “${file.name}” as a picture. A JPEG or PNG will do.`);
  });
}

/** As a JPEG in base 64. @param {ImageData} picture */
export function packed(picture) {
  const canvas = h("canvas", { width: picture.width, height: picture.height });
  penOf(canvas).putImageData(picture, 0, 0);
  return canvas.toDataURL("image/jpeg", 0.85).split(",")[1];
}

/** @param {string} jpeg */
export const unpacked = async (jpeg) =>
  decoded(new Blob([Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0))]));
