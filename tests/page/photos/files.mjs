// Drawn pictures as a phone would hand them over: JPEG files, and a camera's video.
import { writeFileSync } from "node:fs";

/**
 * The browser does the encoding. `zoom` enlarges the picture. With `sideways` its pixels lie on
 * their side, and EXIF data says so, as when a phone is held upright.
 */
export async function jpegOf(page, { width, height, data }, name, { zoom = 1, sideways } = {}) {
  const pixels = Buffer.from(data.buffer).toString("base64");
  const url = await page.evaluate(
    async ({ pixels, width, height, zoom, sideways }) => {
      const [text, image] = [atob(pixels), new ImageData(width, height)];
      for (let i = 0; i < text.length; i++) image.data[i] = text.charCodeAt(i);
      const canvas = document.createElement("canvas");
      [canvas.width, canvas.height] = (sideways ? [height, width] : [width, height]).map(
        (length) => length * zoom,
      );
      const pen = canvas.getContext("2d");
      if (sideways) pen.setTransform(0, -1, 1, 0, 0, canvas.height);
      pen.drawImage(await createImageBitmap(image), 0, 0, width * zoom, height * zoom);
      return canvas.toDataURL("image/jpeg", 0.85);
    },
    { pixels, width, height, zoom, sideways },
  );
  const jpeg = Buffer.from(url.split(",")[1], "base64");
  const parts = sideways ? [jpeg.subarray(0, 2), TURN_CLOCKWISE, jpeg.subarray(2)] : [jpeg];
  return { name, mimeType: "image/jpeg", buffer: Buffer.concat(parts) };
}

/** An EXIF segment whose one entry is the orientation, 6. */
const TURN_CLOCKWISE = Buffer.from(
  "ffe10022" +
    "457869660000" +
    "4d4d002a00000008" +
    "0001" +
    "011200030000000100060000" +
    "00000000",
  "hex",
);

/**
 * Writes a video of one frame, in the format of Chromium's fake camera. That reads the frame anew
 * each time round, so writing over it changes what the camera sees.
 */
export function writeFrame(path, { width, height, data }, flag = "r+") {
  const plane = (step, [red, green, blue], base) => {
    const values = [];
    for (let y = 0; y < height; y += step) {
      for (let x = 0; x < width; x += step) {
        const i = 4 * (y * width + x);
        values.push(base + (red * data[i] + green * data[i + 1] + blue * data[i + 2]) / 256);
      }
    }
    return Buffer.from(values);
  };
  const parts = [
    Buffer.from(`YUV4MPEG2 W${width} H${height} F10:1 Ip A1:1 C420jpeg\nFRAME\n`),
    plane(1, [66, 129, 25], 16),
    plane(2, [-38, -74, 112], 128),
    plane(2, [112, -94, -18], 128),
  ];
  writeFileSync(path, Buffer.concat(parts), { flag });
}
