// The open question: its choices, and the ways to find one among many.

import { face } from "./cards.js";
import { button, fill, grouped, h, matches, popUp } from "./elements.js";
import { sentenceOf } from "./story.js";
import { count, say } from "./words.js";

const MOST_UNSORTED = 8;

function optionButton(option, controls) {
  const light = (isOn) => () => {
    for (const element of document.querySelectorAll("[data-thing], [data-point]")) {
      const { thing, point } = element.dataset;
      element.classList.toggle("lit", isOn && (thing ? option.things.includes(thing) : +point === option.index));
    }
  };
  return h(
    option.text || option.facts || option.note ? "button.option.described" : "button.option",
    { type: "button", "data-option": option.index, onclick: (event) => controls.answer(option.index, event) },
    { onpointerenter: light(true), onfocus: light(true), onpointerleave: light(false), onblur: light(false) },
    face(option),
  );
}

function listOf(options, controls, isLong) {
  const groups = grouped(options, (option) => (isLong && option.group) || "");
  return [...groups].map(([group, members]) => [
    groups.size > 1 && h("h3", group || say("Other")),
    h("div.options", members.map((option) => optionButton(option, controls))),
  ]);
}

function pointForm(region, controls) {
  const [x, y] = ["x", "y"].map((axis) => h("input", { type: "number", step: "any", required: true, value: region[axis] }));
  const onsubmit = (event) => {
    event.preventDefault();
    controls.answer([+x.value, +y.value], event);
  };
  return [
    h("p.faint", document.querySelector(".region") ? say("Click in the outlined area, take a point below, or type one.") : say("Take a point, or type one.")),
    h("form.row", { onsubmit }, h("label", "x ", x), h("label", "y ", y), h("button", say("Place"))),
  ];
}

async function explain(controls) {
  const { reasons } = await controls.ask("explain", { question: controls.question.number });
  const lines = reasons.map(([action, words]) => [h("dt", action), words.map((reason) => h("dd", reason))]);
  popUp(say("Not on offer"), lines.length ? h("dl", lines) : h("p", say("Every general action of this menu is on offer.")));
}

/** Each offer, with the things that it stands for and the index that answers it. */
export const offersOf = (question) =>
  (question?.offers ?? []).map((offer) => ({
    ...offer,
    index: offer.indexes[0],
    things: offer.indexes.map((index) => question.options[index].thing),
  }));

/** With `only`, the choices that belong to that thing. */
export function questionOf(controls, only) {
  const { asks, steps, about, region, can_go_back, is_menu } = controls.question;
  const options = offersOf(controls.question).filter((offer) => !only || offer.things.includes(only));
  const isLong = options.length > MOST_UNSORTED && !region;
  const list = h("div.choices", listOf(options, controls, isLong));
  const found = () => options.filter((it) => matches(search.value, it.label, it.group, it.text, it.facts, it.note));
  const search = h("input", {
    type: "search",
    placeholder: count("Search {count} choice", "Search {count} choices", options.length),
    "aria-label": say("Search the choices"),
    oninput: () => fill(list, found().length ? listOf(found(), controls, isLong) : h("p.faint", say("No choice matches."))),
    onkeydown: (event) => event.key === "Enter" && found().length === 1 && controls.answer(found()[0].index, event),
  });
  return [
    about && h("p.about", sentenceOf(about, controls.names)),
    steps !== "" && h("p.faint", steps),
    h("h2", { tabindex: -1, "data-question": controls.question.number }, asks),
    region && pointForm(region, controls),
    isLong && search,
    list,
    h(
      "div.row",
      only && button(say("All choices"), () => controls.narrow(null)),
      can_go_back && button(say("Back"), (event) => controls.answer("back", event)),
      is_menu && button(say("Why not another action?"), () => explain(controls).catch(controls.complain), { class: "quiet" }),
    ),
  ];
}
