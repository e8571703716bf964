// Making elements. Strings only ever become text nodes, so nobody's words can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An attribute that is a function listens for the event of that name. A false one is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** Leaves unchanged text alone, which saves a layout. @param {Node} node @param {string} text */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} classes @param {Child[]} children */
export const box = (classes, ...children) => h("div", { class: classes }, ...children);

/** @param {Child[]} children */
export const hint = (...children) => h("p", { class: "hint" }, ...children);

/** @param {string} label @param {() => unknown} click */
export const button = (label, click, classes = "") =>
  h("button", { type: "button", class: classes, click }, label);

/** A link that looks like a button. @param {string} href @param {string} label */
export const link = (href, label, classes = "") =>
  h("a", { href, class: `button ${classes}` }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @param {string} text */
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** @param {string} label @param {HTMLElement} value */
export const stat = (label, value) => box("stat", value, h("span", {}, label));

/**
 * Unlike `disabled`, this keeps the keyboard's focus where it is.
 * @param {HTMLElement} control @param {boolean} usable
 */
export function enable(control, usable) {
  control.setAttribute("aria-disabled", String(!usable));
}

/** Names the tab, and gives the screen's heading. @param {string} title @param {Child[]} beside */
export function heading(title, ...beside) {
  document.title = `${title} · shortcube`;
  return box("heading", h("h1", {}, title), ...beside);
}

/** @param {string} title @param {Child[]} children */
export const emptyState = (title, ...children) =>
  box("card empty", h("img", { src: "/page/icon.svg", alt: "" }), h("h2", {}, title), ...children);

/** @param {string[]} columns @param {Child[][]} rows @param {string} classes */
export function table(columns, rows, classes) {
  const head = h("tr", {}, ...columns.map((name) => h("th", { scope: "col" }, name)));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("table", { class: classes }, h("thead", {}, head), h("tbody", {}, ...body));
}

let choices = 0;

/**
 * Radio buttons, side by side.
 * @template T
 * @param {string} legend
 * @param {[value: T, label: string][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function choice(legend, options, chosen, choose) {
  const name = `choice-${choices++}`;
  const radios = options.map(([value, label]) => {
    const change = () => choose(value);
    const radio = h("input", { type: "radio", name, checked: value === chosen, change });
    radio.autocomplete = "off"; // or Back and reloading put the browser's memory in place of ours
    return h("label", {}, radio, h("span", {}, label));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), box("", ...radios));
}

/** Shows another option of a `choice` as the chosen one. @param {Element} radios @param {number} nth */
export function setChosen(radios, nth) {
  radios.querySelectorAll("input").forEach((radio, i) => (radio.checked = i === nth));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function toggle(label, checked, set) {
  const input = h("input", { type: "checkbox", autocomplete: "off", checked });
  input.addEventListener("change", () => set(input.checked));
  return h("label", { class: "switch" }, input, label);
}

/** @param {string} label @param {() => string} text */
export function copyButton(label, text) {
  const control = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      write(control, "Copied");
    } catch {
      prompt("Copy this:", text()); // there is no clipboard without HTTPS
    }
    setTimeout(() => write(control, label), 2000);
  });
  return control;
}

/** @param {string} title @param {string} text */
export function snippet(title, text) {
  const caption = h(
    "figcaption",
    {},
    title,
    copyButton("Copy", () => text),
  );
  return h("figure", { class: "snippet" }, caption, h("pre", {}, text));
}
