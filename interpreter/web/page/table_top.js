// A table top, with a ruler along two edges. As in the rules' own coordinates, y grows downwards.

import { button, colourOf, fill, h, svg } from "./elements.js";
import { say } from "./words.js";

let isCloseUp = false;

const outline = ({ x, y, width, height, rounding }) => ({ x: x - width / 2, y: y - height / 2, width, height, rx: rounding });

function rulers(frame, unit) {
  const power = 10 ** Math.floor(Math.log10(unit * 6));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= unit * 6);
  const marks = (start, length) => {
    const first = Math.ceil(start / step);
    const count = Math.floor((start + length) / step) - first + 1;
    return Array.from({ length: count }, (_, index) => +((first + index) * step).toFixed(3));
  };
  const { x: left, y: top, width, height } = frame;
  return svg(
    "g.rulers",
    marks(left, width).map((x) => [
      svg("line", { x1: x, x2: x, y1: top, y2: top + height }),
      svg("text", { x, y: top - 1.5 * unit }, x),
    ]),
    marks(top, height).map((y) => [
      svg("line", { y1: y, y2: y, x1: left, x2: left + width }),
      svg("text", { y, x: left - 2 * unit }, y),
    ]),
  );
}

function piece(place, controls) {
  const onclick = (event) => controls.question?.region || controls.press(place.id, event);
  return svg(
    controls.offers(place.id) ? "g.piece.offered" : "g.piece",
    { "data-thing": place.id, onclick },
    colourOf(place.owner),
    svg("title", place.label),
    svg("rect", outline(place.shape)),
    svg("text", { x: place.shape.x, y: place.shape.y }, place.mark),
  );
}

function suggestions(controls, unit) {
  return (controls.question?.offers ?? []).map(({ point, label, indexes: [index] }) => {
    const onclick = (event) => {
      event.stopPropagation();
      controls.answer(index, event);
    };
    const dot = point && { cx: point[0], cy: point[1], r: 0.55 * unit, "data-point": index, onclick };
    return dot && svg("circle.suggested", dot, svg("title", label));
  });
}

export function tableTop({ area, places }, controls) {
  const region = controls.question?.region;
  const around = region && Math.max(region.width, region.height, area.width / 20) * 1.4;
  const canZoom = region && around < area.width;
  const frame = outline(canZoom && isCloseUp ? { ...region, width: (around * area.width) / area.height, height: around } : area);
  const unit = Math.max(frame.width, frame.height) / 100 || 1;
  const readout = h("output.faint");
  const pointAt = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    const digits = Math.min(3, Math.max(0, Math.ceil(-Math.log10(unit / 4))));
    return [+x.toFixed(digits), +y.toFixed(digits)];
  };
  const surface = (place) => place.shape.width * place.shape.height;
  const picture = svg(
    `svg.top${region ? ".placing" : ""}${canZoom && isCloseUp ? ".near" : ""}`,
    { role: "img", "aria-label": say("The table top"), "--unit": `${unit}px` },
    { viewBox: [frame.x - 4 * unit, frame.y - 3 * unit, frame.width + 6 * unit, frame.height + 4 * unit].join(" ") },
    { onpointermove: (event) => fill(readout, `(${pointAt(event).join(", ")})`) },
    { onclick: (event) => region && controls.answer(pointAt(event), event) },
    svg("rect.cloth", outline(area)),
    rulers(frame, unit),
    region && svg("rect.region", outline(region)),
    [...places].sort((one, other) => surface(other) - surface(one)).map((place) => piece(place, controls)),
    suggestions(controls, unit),
  );
  const zoom = () => {
    isCloseUp = !isCloseUp;
    whole.replaceWith(tableTop({ area, places }, controls));
  };
  const tools = h("div.row", canZoom && button(isCloseUp ? say("Whole table") : say("Close-up"), zoom), readout);
  const whole = h("div", picture, tools);
  return whole;
}
