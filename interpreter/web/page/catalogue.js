// The rulebook's cards and tables, for use with no game.

import { face } from "./cards.js";
import { fill, h, matches } from "./elements.js";
import { navigation } from "./rulebook_pages.js";
import { request } from "./server.js";
import { diceOf } from "./story.js";
import { language, say } from "./words.js";

const MOST_UNFOLDED = 60;
const TAGS = { todo: say("Not written yet"), house: say("House rule") };
const PERCENT = new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: 1 });

function totalsOf([low, high]) {
  if (low === null || high === null) return low === null ? `≤ ${high}` : `≥ ${low}`;
  return low === high ? `${low}` : say("{low} to {high}", { low, high });
}

async function roll(asked, output) {
  try {
    const { total, face_labels, row_label, story, needs_a_game } = await request("roll", asked);
    const lines = [...story.map((entry) => entry.text), needs_a_game && say("(The rest needs a game.)")].filter(Boolean);
    const result = row_label === null ? total : say("{key}: {value}", { key: total, value: row_label });
    fill(output, h("b", result), diceOf(face_labels), lines.map((line) => h("p", line)));
  } catch (error) {
    fill(output, h("p.problem", error.message));
  }
}

function roller(field, label, asked) {
  const output = h("output");
  const onsubmit = (event) => {
    event.preventDefault();
    roll(asked(), output);
  };
  return [h("form.row", { onsubmit }, h("button.main", label), field), output];
}

function rowOf({ spans, label, text, status, odds, chance }) {
  return h(
    "tr",
    h("th", { scope: "row" }, spans.map(totalsOf).join(", ")),
    h("td", label, status in TAGS && h("span.tag", TAGS[status]), text && h("small", text)),
    h("td", PERCENT.format(chance), odds.length < 16 && h("small", odds)),
  );
}

/** Filled when first unfolded, since a rulebook may hold thousands of cards. */
function folder(title, note, open, contents) {
  const unfold = () => element.children.length === 1 && element.append(h("div", contents()));
  const element = h("details.panel", { open, ontoggle: unfold }, h("summary", h("h3", title, " ", h("span.faint", note))));
  if (open) unfold();
  return element;
}

function tableOf(table, open) {
  return folder(table.label, table.dice_label, open, () => {
    const plus = h("input", { type: "number", value: 0, min: -1000, max: 1000 });
    const headings = h("tr", [say("Total"), say("Result"), say("Odds")].map((name) => h("th", name)));
    return [
      roller(h("label", say("Modifier"), " ", plus), say("Roll {dice}", { dice: table.dice_label }), () => ({ table: table.name, plus: +plus.value })),
      h("table", h("thead", headings), h("tbody", table.rows.map(rowOf))),
    ];
  });
}

function contentsOf({ tables, kinds }, words) {
  const foundTables = tables.filter((it) => matches(words, it.label, it.rows.map((row) => [row.label, row.text])));
  const foundKinds = kinds
    .map(({ label, cards }) => ({ label, cards: cards.filter((it) => matches(words, label, it.label, it.text, it.facts)) }))
    .filter(({ cards }) => cards.length);
  const areFew = foundKinds.flatMap(({ cards }) => cards).length <= MOST_UNFOLDED;
  const spread = (cards) => h("div.cards", cards.map((card) => h("div.card", h("div.face", face(card, card.copies)))));
  return [
    foundTables.length > 0 && h("h2", say("Tables")),
    foundTables.map((table) => tableOf(table, foundTables.length <= 2)),
    foundKinds.length > 0 && h("h2", say("Cards and other things")),
    foundKinds.map(({ label, cards }) => folder(label, cards.length, areFew, () => spread(cards))),
    !foundTables.length && !foundKinds.length && h("p.faint", say("Nothing matches.")),
  ];
}

export async function showCatalogue() {
  const catalogue = await request("catalogue");
  const contents = h("div", contentsOf(catalogue, ""));
  const dice = h("input", { value: "2d6", required: true, "aria-label": say("Dice"), autocapitalize: "off" });
  const label = say("Search cards and tables");
  const oninput = ({ target }) => fill(contents, contentsOf(catalogue, target.value));
  document.title = `${say("Cards and tables")} · ${catalogue.title}`;
  fill(
    document.body,
    h("header", h("h1", catalogue.title), navigation(h("a", { href: "/" }, say("New table")))),
    h(
      "main.narrow.catalogue",
      h("section.panel", roller(dice, say("Roll"), () => ({ dice: dice.value }))),
      h("input", { type: "search", placeholder: label, "aria-label": label, oninput }),
      contents,
    ),
  );
}
