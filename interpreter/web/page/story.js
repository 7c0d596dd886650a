// The story of the game, as this seat has followed it.

import { button, colourOf, fill, h } from "./elements.js";
import { say } from "./words.js";

const ENTRIES_AT_ONCE = 300, MOST_DICE = 30;

export const diceOf = (faces) => h("span.dice", faces.slice(0, MOST_DICE).map((face) => h("span", face)));

const escaped = (text) => String(text).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const whole = (words) => `(?<![\\p{L}\\p{N}])(?:${words.map(escaped).join("|")})(?![\\p{L}\\p{N}])`;

/** The sentence, with the dice drawn where it gives their faces, or else after it. */
function withDice(text, dice) {
  if (!dice?.faces.length || dice.faces.length > MOST_DICE) return [text];
  const { faces } = dice;
  const places = faces.length > 1 ? [escaped(` (${faces.join(", ")})`)] : [`(?<=[:(]\\s?)${whole(faces)}`, whole(faces)];
  const found = places.map((place) => new RegExp(place, "u").exec(text)).find(Boolean);
  if (!found) return [text, diceOf(faces)];
  return [text.slice(0, found.index), diceOf(faces), text.slice(found.index + found[0].length)];
}

/** An entry's sentence, with its players in their colours and its things in bold. */
export function sentenceOf({ text, things, dice }, names) {
  const labels = [...names, ...things.map((thing) => thing.label)].filter(Boolean).sort((one, other) => other.length - one.length);
  const named = (label) => (names.includes(label) ? h("b.actor", colourOf(names.indexOf(label)), label) : h("b.thing", label));
  const styled = (words) => words.split(new RegExp(`(${whole(labels)})`, "u")).map((part, index) => (index % 2 ? named(part) : part));
  return withDice(text, dice).map((part) => (typeof part === "string" ? styled(part) : part));
}

export function makeStory() {
  let [entries, earlier, names] = [[], [], []];
  let isFollowing = true;
  const [tip, list] = [h("p.faint.tip"), h("ol")];
  const isShown = (entry) => details.checked || !entry.detail;
  const lineOf = (entry) =>
    h(entry.detail ? "li.detail" : "li", { "data-kind": entry.kind }, colourOf(entry.seat), sentenceOf(entry, names));
  const follow = () => isFollowing && (element.scrollTop = element.scrollHeight);

  function showEarlier() {
    list.prepend(...earlier.splice(-ENTRIES_AT_ONCE).map(lineOf));
    more.hidden = !earlier.length;
  }

  function redraw() {
    [earlier, isFollowing] = [entries.filter(isShown), true];
    list.replaceChildren();
    showEarlier();
    follow();
  }

  const more = button(say("Earlier"), showEarlier, { hidden: true });
  const details = h("input", { type: "checkbox", onchange: redraw });
  const switcher = h("label.row.faint", details, say("Show the details"));
  const element = h("section.panel.log", { role: "log", "aria-label": say("Story"), tabindex: 0 }, tip, more, list, switcher);
  // The question above changes this panel's height.
  new ResizeObserver(follow).observe(element);
  return {
    element,
    restart(table, told) {
      [entries, names] = [told, table.labels];
      fill(tip, table.tip || null);
      redraw();
    },
    add(told) {
      isFollowing = element.scrollHeight - element.scrollTop - element.clientHeight < 60;
      for (const entry of told) {
        entries.push(entry);
        if (isShown(entry)) list.append(lineOf(entry));
      }
      follow();
    },
  };
}
