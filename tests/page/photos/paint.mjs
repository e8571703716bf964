// Colours as amounts of light, which add and multiply as light does.

export const light = (colour) => colour.map((value) => (value / 255) ** 2.2);
export const dimmed = ([red, green, blue], by) => [red * by, green * by, blue * by];
export const clamped = (value) => Math.max(0, Math.min(1, value));

export function mixed(from, to, share) {
  if (share <= 0 || share >= 1) return share <= 0 ? from : to;
  return [0, 1, 2].map((i) => from[i] + (to[i] - from[i]) * share);
}
