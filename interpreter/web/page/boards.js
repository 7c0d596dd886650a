// Maps and grids.

import { colourOf, h, svg } from "./elements.js";
import { tableTop } from "./table_top.js";
import { say } from "./words.js";

const NODE_WIDTH = 108, NODE_HEIGHT = 56, NUDGES = 20, MOST_NUDGED = 200;

function placeButton(selector, place, controls, ...parts) {
  const isOffered = controls.offers(place.id);
  const name = place.mark ? say("{key}: {value}", { key: place.label, value: place.mark }) : place.label;
  return h(
    `button${selector}${isOffered ? ".offered" : ""}`,
    { type: "button", "data-thing": place.id, title: name, "aria-label": name, tabindex: isOffered ? 0 : -1 },
    { onclick: (event) => controls.press(place.id, event) },
    colourOf(place.owner),
    parts,
  );
}

function stretched(values) {
  const least = Math.min(...values), span = Math.max(...values) - least;
  return values.map((value) => (span ? (value - least) / span : 0.5));
}

/** Nudges places apart until no two overlap. Sizes are shares of the map's. */
function spreadOut(xs, ys, nodeWidth, nodeHeight) {
  const nudge = (values, one, other, overlap) => {
    const step = (values[one] >= values[other] ? overlap : -overlap) / 2;
    values[one] = Math.min(1, Math.max(0, values[one] + step));
    values[other] = Math.min(1, Math.max(0, values[other] - step));
  };
  for (let pass = 0; pass < NUDGES; pass++) {
    for (let one = 0; one < xs.length; one++) {
      for (let other = 0; other < one; other++) {
        const across = nodeWidth - Math.abs(xs[one] - xs[other]), down = nodeHeight - Math.abs(ys[one] - ys[other]);
        if (across <= 0 || down <= 0) continue;
        if (across / nodeWidth < down / nodeHeight) nudge(xs, one, other, across);
        else nudge(ys, one, other, down);
      }
    }
  }
}

/** A mark's parts, each in the colour of the player whom it names. */
function partsOf(mark, names) {
  return mark.split(", ").map((part) => {
    const seat = names.findIndex((name) => `${part} `.startsWith(`${name} `));
    return [h("span", colourOf(seat < 0 ? null : seat), part), " "];
  });
}

function graph({ places, links }, controls) {
  const [xs, ys] = [0, 1].map((axis) => stretched(places.map((place) => place.at[axis])));
  const width = 150 * Math.sqrt(places.length), height = Math.max(0.62 * width, Math.min(460, width));
  const isWordy = places.some((place) => place.mark.length > 30);
  if (places.length <= MOST_NUDGED) spreadOut(xs, ys, NODE_WIDTH / width, (NODE_HEIGHT * (isWordy ? 1.5 : 1)) / height);
  const percent = (share) => `${100 * share}%`;
  const lines = links.map(([one, other]) =>
    svg("line", { x1: percent(xs[one]), y1: percent(ys[one]), x2: percent(xs[other]), y2: percent(ys[other]) }),
  );
  const nodes = places.map((place, number) =>
    placeButton(
      place.mark ? ".node.marked" : ".node",
      place,
      controls,
      { "--x": percent(xs[number]), "--y": percent(ys[number]) },
      h("b", place.label),
      place.mark && h("span.mark", partsOf(place.mark, controls.names)),
    ),
  );
  const size = { "--width": `${width}px`, "--height": `${height}px` };
  return h(isWordy ? "div.graph.wordy" : "div.graph", size, h("div", svg("svg", { "aria-hidden": "true" }, lines), nodes));
}

function grid({ places }, controls) {
  const [left, top] = ["column", "row"].map((axis) => Math.min(...places.map((place) => place[axis])));
  const columns = Math.max(...places.map((place) => place.column)) - left + 1;
  const squares = places.map((place) =>
    placeButton(
      place.mark === "#" ? ".square.solid" : ".square",
      place,
      controls,
      { "--column": place.column - left + 1, "--row": place.row - top + 1 },
      place.label.length <= 4 && h("small", place.label),
      place.mark === "." ? "" : place.mark,
    ),
  );
  return h("div.grid", { "--columns": columns }, squares);
}

export function boardOf(board, controls) {
  if (!board || (!board.places.length && !board.area)) return null;
  const meanings = board.legend?.map(([mark, meaning]) => h("span", h("b", mark), " ", h("i", meaning)));
  return [{ graph, grid, table: tableTop }[board.style](board, controls), meanings && h("p.facts.legend", meanings)];
}
