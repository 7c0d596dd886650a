// The engine's words, in the server's language. Give each text as a literal, so that the tests ask for its translation.

const ENGLISH = { texts: {}, plurals: {}, plural_forms: [] };

const { texts, plurals, plural_forms } = await fetch("/api/words")
  .then((response) => (response.ok ? response.json() : ENGLISH))
  .catch(() => ENGLISH);

export const language = document.documentElement.lang;

const filled = (text, holes) => text.replace(/\{(\w+)\}/g, (_, name) => holes[name]);

export const say = (english, holes) => filled(texts[english] ?? english, holes);

/** The same, in the form that goes with `number`, which fills the hole `count`. */
export function count(singular, plural, number, holes) {
  const form = plurals[singular]?.[plural_forms[number < 100 ? number : 100 + (number % 100)]];
  return filled(form ?? (number === 1 ? singular : plural), { count: number, ...holes });
}

/** `a, b and c`. */
export const listed = (words) =>
  words.length < 2 ? words.join("") : say("{others} and {last}", { others: words.slice(0, -1).join(", "), last: words.at(-1) });
