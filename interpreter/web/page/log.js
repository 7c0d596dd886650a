// What this seat has seen happen.

import { button, colourOf, h } from "./elements.js";

const LINES_AT_ONCE = 300;

export const diceOf = (faces) => h("span.dice", faces.slice(0, 30).map((face) => h("span", face)));

/** Six cards drawn alike make one line. */
function tallied(lines) {
  const runs = [];
  for (const line of lines) {
    if (line.kind === "move" && line.text === runs.at(-1)?.text) runs.at(-1).times++;
    else runs.push({ ...line, times: 1 });
  }
  return runs;
}

function lineOf({ kind, text, seat, faces, times }) {
  const listed = faces?.length > 1 && ` (${faces.join(", ")})`;
  const words = listed && text.endsWith(listed) ? text.slice(0, -listed.length) : text;
  return h("li", { "data-kind": kind }, colourOf(seat), words, times > 1 && ` ×${times}`, faces && diceOf(faces));
}

export function makeLog() {
  let earlier = [];
  const list = h("ol");
  const showEarlier = () => {
    list.prepend(...earlier.splice(-LINES_AT_ONCE).map(lineOf));
    more.hidden = !earlier.length;
  };
  const more = button("Earlier", showEarlier, { hidden: true });
  const element = h("section.panel.log", { role: "log", "aria-label": "Log", tabindex: 0 }, more, list);
  let isFollowing = true;
  const follow = () => isFollowing && (element.scrollTop = element.scrollHeight);
  // The question above changes this panel's height.
  new ResizeObserver(follow).observe(element);
  return {
    element,
    add(lines, isWhole) {
      isFollowing = isWhole || element.scrollHeight - element.scrollTop - element.clientHeight < 60;
      if (isWhole) {
        earlier = tallied(lines);
        list.replaceChildren();
        showEarlier();
      } else {
        for (const line of tallied(lines)) list.append(lineOf(line));
      }
      follow();
    },
  };
}
