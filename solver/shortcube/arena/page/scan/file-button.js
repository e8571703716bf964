// A button that asks for pictures. Unlike live video, this needs no HTTPS.

import { button, h } from "../dom.js";

/**
 * @param {string} label
 * @param {{ capture: string } | { multiple: boolean }} source the phone's camera, or its files
 * @param {(files: File[]) => void} take
 */
export function fileButton(label, source, take) {
  const change = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  };
  const input = h("input", { type: "file", accept: "image/*", hidden: true, change, ...source });
  return { input, button: button(label, () => input.click()) };
}
