"""Whatever `import cards` prints passes `check`, and gives one thing for each card."""

import csv
import io
import json
import os
import re
from importlib.resources import files

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

KEYWORDS = sorted(
    set(re.findall(r'"([a-z]+)"', files("arbitre.grammar").joinpath("rules.lark").read_text("utf-8")))
)
ROLES = [
    "Name",
    "name",
    "Label",
    "Nom",
    "Title",
    "Card",
    "Id",
    "Copies",
    "Copies?",
    "Qty",
    "Rules",
    "Description",
]
MEMBERS = [
    "owner",
    "zone",
    "copy",
    "kind",
    "score",
    "Card rules",
    "card_owner",
    "int",
    "text",
    "self",
    "none",
]
ODD = [
    "d6",
    "2d6",
    "dF",
    "d",
    "1",
    "-1",
    "#",
    "-",
    "<<",
    "null",
    "~",
    "a: b",
    "a.b",
    "é",
    "É!",
    "名",
    "🔥",
    "x²",
    "½",
    '"',
]
WORDS = st.one_of(*map(st.sampled_from, (KEYWORDS, ROLES, ROLES, MEMBERS, ODD)), st.text(max_size=5))
VALUES = [
    "",
    "",
    "0",
    "1",
    "2",
    "-3",
    "007",
    "1,5",
    "1.250",
    "99999",
    "9" * 20,
    "1e9",
    "yes",
    "x",
    "Rat",
    "RAT",
    "{a}",
]
CELLS = st.one_of(st.sampled_from(VALUES), st.sampled_from(VALUES), WORDS)
NESTED = st.recursive(
    CELLS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2), max_leaves=4
)


def as_csv(rows, separator):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(rows)
    return written.getvalue()


@st.composite
def card_files(draw):
    headers = draw(st.lists(WORDS, min_size=1, max_size=5, unique_by=str.lower))
    name = draw(st.sampled_from(["a.csv", "a.csv", "a.tsv", "a.md", "a.json", "a.json"]))
    cells = CELLS | NESTED if name == "a.json" else CELLS
    rows = draw(st.lists(st.tuples(*[cells] * len(headers)), min_size=1, max_size=4))
    if name == "a.json":
        return name, json.dumps([dict(zip(headers, row, strict=True)) for row in rows])
    if name == "a.md":
        return name, "".join(f"|{'|'.join(row)}|\n" for row in [headers, ["---"] * len(headers), *rows])
    return name, as_csv([headers, *rows], "\t" if name == "a.tsv" else ";")


def test_every_keyword_may_head_a_column(imported, pasted_into_book):
    printed = imported("cards", "a.csv", as_csv([["Name", *KEYWORDS], ["A", *["1"] * len(KEYWORDS)]], ","))
    fields = pasted_into_book(printed.text).document["things"][0]["settings"]
    assert len(fields) == len(KEYWORDS)


# Compiling raises the recursion limit, which Hypothesis remarks on.
@pytest.mark.filterwarnings("ignore:The recursion limit")
@settings(
    max_examples=int(os.environ.get("CARD_FILES", "300")),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(card_files())
@example(("a.csv", f"Name,{'é! ' * 600}\nA,1\n"))
@example(("a.csv", "Name,Rules,Copies,Owner\nA,Draw two cards.,some,Sam\n"))
@example(("a.csv", "Name,Qty\nA,99999\nB,99999\n"))
@example(("a.json", '[{"name": "a", "deep": [[[[[[[[[[1]]]]]]]]]], "<<": 1}, {}]'))
def test_what_is_printed_passes_check(imported, pasted_into_book, file):
    printed = imported("cards", *file)
    if printed.status:
        assert printed.codes and not printed.text
        return
    book = pasted_into_book(printed.text)
    assert book.warnings == []
    assert len(book.document["things"]) == len(imported("cards", *file, "--format", "json").json)
