// Cards and piles. `controls.press(id, event)` is a click on one, and `controls.offers(id)` says if it is a choice.

import { colourOf, grouped, h } from "./elements.js";
import { count } from "./words.js";

const MOST_SPREAD = 12;

// "ST 4" must not break between the name and its number.
const unbroken = (words) => words.replace(/(?<=[^,]) (?=[-+×]?\d)/g, "\u00a0");

export const factsOf = (facts) =>
  facts?.length > 0 &&
  h("span.facts", facts.map(([label, value]) => h("span", h("i", label), value !== "" && ` ${unbroken(value)}`)));

export const face = (card, copies) => [
  h("b", card.label, copies > 1 && h("span.copies", ` ×${copies}`)),
  card.note && h("span.note", card.note),
  factsOf(card.facts),
  card.text && h("span.text", card.text),
];

/** Copies that nothing tells apart make one card. */
function stacks(cards, controls) {
  const likeness = (card) => JSON.stringify([{ ...card, id: null }, controls.offers(card.id)]);
  return [...grouped(cards, likeness).values()];
}

export function cardsOf(cards, controls, holder, isBrief) {
  return stacks(cards, controls).map(([card, ...copies]) =>
    h(
      "div.card",
      colourOf(card.owner),
      h(
        controls.offers(card.id) ? "button.face.offered" : "button.face",
        { type: "button", "data-thing": card.id, onclick: (event) => controls.press(card.id, event) },
        face(isBrief ? { label: card.label } : card, copies.length + 1),
        card.owner !== null && card.owner !== holder && h("span.whose", controls.names[card.owner]),
      ),
      card.piles?.map((pile) => pileOf(pile, controls, card.owner, `${card.id}/`, true)),
    ),
  );
}

const opened = new Map();

/** A large pile is folded, unless it holds a choice or the player has unfolded it. */
export function pileOf({ label, cards, unseen = 0 }, controls, holder = null, path = "", isBrief = false) {
  const heading = [label, " ", h("span.faint", cards.length + unseen)];
  const backs = unseen > 0 && h("div.card.back", count("{count} unseen", "{count} unseen", unseen));
  const spread = h("div.cards", cardsOf(cards, controls, holder, isBrief), backs);
  if (isBrief || !cards.length) return h("div.pile", h("h3", heading), spread);
  const isSmall = stacks(cards, controls).length <= MOST_SPREAD || (holder !== null && holder === controls.seat);
  const open = cards.some((card) => controls.offers(card.id)) || (opened.get(path + label) ?? isSmall);
  const summary = h("summary", { onclick: () => opened.set(path + label, !pile.open) }, h("h3", heading));
  const pile = h("details.pile", { open }, summary, spread);
  return pile;
}
