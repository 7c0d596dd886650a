// The form that opens a table.

import { fill, h } from "./elements.js";
import { hosted, remember } from "./hosted.js";
import { navigation } from "./rulebook_pages.js";
import { request } from "./server.js";
import { language, say } from "./words.js";

const BOTS = { random: say("A bot that plays at random"), mcts: say("A bot that thinks ahead") };

function optionField({ name, label, type, choices, choice_labels, min, max, description, default: usual }) {
  const isNumber = type === "int" || type === "real";
  const range = isNumber && { type: "number", min, max, step: type === "int" ? 1 : "any", required: true };
  const input = choices
    ? h("select", choices.map((choice, index) => h("option", { selected: choice === usual }, choice_labels[index])))
    : h("input", type === "bool" ? { type: "checkbox", checked: usual } : { value: usual, ...range });
  return {
    element: h("label.field", h("span", label, h("small", description)), input),
    entry: () => [
      name,
      choices ? choices[input.selectedIndex] : type === "bool" ? input.checked : isNumber ? +input.value : input.value,
    ],
  };
}

function seatField(form, usual, seat) {
  const name = h("input", { placeholder: usual, maxlength: form.name_length, "aria-label": say("Name of seat {number}", { number: seat + 1 }) });
  const player = h(
    "select",
    { "aria-label": say("Player of seat {number}", { number: seat + 1 }) },
    h("option", { value: "human" }, say("A person")),
    form.bots.map((bot) => h("option", { value: bot }, BOTS[bot] ?? bot)),
  );
  return { element: h("div.field", name, player), entry: () => ({ name: name.value, player: player.value }) };
}

function tableForm(form) {
  const seats = form.labels.map((usual, seat) => seatField(form, usual, seat));
  const options = form.options.map(optionField);
  const counts = seats.map((_, seat) => seat + 1).filter((count) => count >= form.players.min);
  const seated = () => seats.slice(0, +count.value);
  const showSeats = () => fill(seating, seated().map((seat) => seat.element));
  const count = h("select", { onchange: showSeats }, counts.map((number) => h("option", number)));
  const seating = h("div");
  const rulings = h("input", { type: "checkbox", checked: true });
  const problem = h("p.problem", { role: "alert" });
  const opener = h("button.main", say("Open the table"));

  async function open(event) {
    event.preventDefault();
    opener.disabled = true;
    try {
      const { host } = await request("tables", {
        seats: seated().map((seat) => seat.entry()),
        options: Object.fromEntries(options.map((option) => option.entry())),
        todo: form.has_todo && rulings.checked ? "ask" : "skip",
      });
      remember(host, `${form.title}, ${new Date().toLocaleString(language)}`);
      location.assign(`/t/${host}`);
    } catch (error) {
      fill(problem, error.message);
    }
    opener.disabled = false;
  }

  showSeats();
  const aboutRulings = h("small", say("Where the rules leave something open, ask the host. Otherwise play skips it."));
  return h(
    "form.panel",
    { onsubmit: open },
    h("h2", say("A new table")),
    h("label.field", h("span", say("Players")), count),
    seating,
    options.map((option) => option.element),
    form.has_todo && h("label.field", h("span", say("Rulings"), aboutRulings), rulings),
    problem,
    opener,
  );
}

export async function showLobby() {
  const form = await request("form");
  const links = hosted().map(({ token, label }) => h("li", h("a", { href: `/t/${token}` }, label)));
  document.title = form.title;
  fill(
    document.body,
    h("header", h("h1", form.title), navigation(h("a", { href: "/rules" }, say("Cards and tables")))),
    h(
      "main.narrow",
      h("p", form.description),
      form.tip !== "" && h("p.tip", form.tip),
      form.playable ? tableForm(form) : h("p", say("This rulebook has no game to play, only cards and tables.")),
      links.length > 0 && h("section.panel", h("h2", say("Tables that you host")), h("ul", links)),
      [form.credits].flat().map((credit) => h("p.faint", credit)),
    ),
  );
}
