// What to paste into a harness or a shell, to reach this arena.

/** @import { Site } from "../api.js" */

/** @param {string} word */
const quoted = (word) => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {Site} site */
const dataOption = ({ local }) => (local?.data ? [`--data=${local.data}`] : []);

/** @param {object} cubebench */
const configuration = (cubebench) => JSON.stringify({ mcpServers: { cubebench } }, null, 2);

/** @param {Site} site @param {string[]} words */
export const plainCommand = ({ local }, ...words) =>
  [...(local?.command ?? ["shortcube-arena"]), ...words].map(quoted).join(" ");

/** A command on this arena's data. @param {Site} site @param {string[]} words */
export const command = (site, ...words) => plainCommand(site, ...words, ...dataOption(site));

/** For a harness on the service's machine. It needs no access token. @param {Site} site */
export function overStdio(site) {
  const [program, ...words] = site.local?.process ?? [];
  return configuration({ command: program, args: [...words, "mcp", ...dataOption(site)] });
}

/** @param {Site} site */
export const overHttp = ({ url }, withAccess = true) =>
  configuration({
    type: "http",
    url: `${url}/mcp`,
    headers: withAccess ? { Authorization: "Bearer YOUR_ACCESS_TOKEN" } : undefined,
  });
