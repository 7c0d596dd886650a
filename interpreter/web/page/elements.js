// Every element is made here, and texts only ever become text nodes.

import { say } from "./words.js";

function built(element, classes, parts) {
  element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node || typeof part === "string" || typeof part === "number") {
      element.append(part);
    } else if (part) {
      for (const [name, value] of Object.entries(part)) {
        if (value === undefined || value === null || value === false) continue;
        if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
        else if (name.startsWith("--")) element.style.setProperty(name, value);
        else element.setAttribute(name, value === true ? "" : value);
      }
    }
  }
  return element;
}

/** `h("p.note", {role: "alert"}, "Text", child)`. Parts that are null or false are skipped. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return built(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

export function fill(element, ...parts) {
  element.replaceChildren();
  return built(element, [], parts);
}

export const button = (label, onclick, more) => h("button", { type: "button", onclick }, more, label);

const SEAT_HUES = [215, 350, 135, 280, 28, 180, 320, 60, 250];

export const colourOf = (seat) =>
  Number.isInteger(seat) ? { "--hue": SEAT_HUES[seat % SEAT_HUES.length], "data-owner": seat } : null;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Whether each word is somewhere in the texts, whatever its case and accents. */
export function matches(words, ...texts) {
  const whole = folded(texts.flat(Infinity).filter(Boolean).join(" "));
  return folded(words).split(/\s+/).every((word) => whole.includes(word));
}

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

export function popUp(title, ...parts) {
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    { onclick: (event) => event.target === dialog && dialog.close() },
    h("div", h("div.title", h("h2", title), button(say("Close"), () => dialog.close())), parts),
  );
  document.body.append(dialog);
  dialog.showModal();
}
