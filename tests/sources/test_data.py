"""Untidy data files in a rulebook. One that loads has to go on loading, so a doubt is only a warning here."""

import unicodedata
from pathlib import Path

import pytest
from arbitre.sources.data import data_path
from arbitre.sources.layers import read_layers
from arbitre.sources.manifest import items
from arbitre.sources.mentions import heed_mentions
from arbitre.syntax import Faults

UNTIDY = Path(__file__).parents[1] / "importing" / "inputs" / "untidy"
FOE = "kind Card:\n    attack: int = 0\n    defence: int = 0\n"


def entry(file, more=""):
    return f"data:\n  - {{file: {file}, kind: Card, {more}}}\n"


def untidy(name, more=""):
    return {"manifest": entry(name, more), name.replace(".", "_"): (UNTIDY / name).read_bytes()}


@pytest.mark.parametrize(
    ("name", "fields", "more", "code"),
    [
        ("fractions_as_dates.xlsx", "pt: text", "columns: {P/T: pt}", "range-as-date"),
        ("cp1250.csv", "cost: int", "", "bad-encoding"),
        ("never_calculated.xlsx", "points: int", "ignore: [rules]", "unsaved-formula"),
    ],
)
def test_what_is_probably_misread_loads_with_a_warning(book_of, name, fields, more, code):
    assert [it.code for it in book_of(f"kind Card: {fields}", **untidy(name, more)).warnings] == [code]


@pytest.mark.parametrize(
    "content",
    [
        "Name,Seen\nRat,2026-03-04\n",
        "Name,Seen\nBlank,\nRat,Soon\nOgre,Later\n",
        "Name,Seen\nÉpée,Bjørn\nFlèche,Søren\nSeñor,Größe\n".encode("cp1252"),
        "Name,Seen\n",
    ],
)
def test_what_may_be_meant_gives_no_warning(book_of, content):
    assert book_of("kind Card: seen: text", entry("cards.csv"), cards_csv=content).warnings == []


def test_an_ignored_column_raises_no_doubt(book_of):
    assert book_of("kind Card", **untidy("fractions_as_dates.xlsx", "ignore: [P/T]")).warnings == []


def test_the_manifest_names_an_encoding(book_of, faults_of):
    rules = "kind Card: cost: int"
    assert (
        book_of(rules, **untidy("cp1250.csv", "encoding: Windows-1250")).document["things"][0]["label"]
        == "Żółw"
    )
    saved_again = book_of(rules, entry("cards.csv", "encoding: cp1250"), cards_csv="Name,Cost\nŻółw,1")
    assert saved_again.document["things"][0]["label"] == "Żółw"
    assert "`polish` is not" in faults_of(rules, **untidy("cp1250.csv", "encoding: polish"))[0].message


@pytest.mark.parametrize(
    ("name", "content"), [("csv", b""), ("csv", b"\xef\xbb\xbf\r\n"), ("xlsx", b""), ("yaml", b"")]
)
def test_an_empty_file_is_pointed_out(book_of, name, content):
    book = book_of("kind Card", entry(f"cards.{name}"), **{f"cards_{name}": content})
    assert [(it.code, it.line) for it in book.warnings] == [("empty-file", 3)]


def test_an_overlay_may_empty_a_file_on_purpose(write_book, book_of):
    write_book("kind Card", entry("cards.csv"), name="base", cards_csv="name\nAce")
    book = book_of("", "extends: ../base\n" + entry("none.csv", "replaces: cards.csv"), none_csv="")
    assert (book.document["things"], book.warnings) == ([], [])


def test_a_name_is_found_in_its_decomposed_form(write_book, book_of):
    folder = write_book()
    path = folder / unicodedata.normalize("NFD", "données/clés.csv")
    path.parent.mkdir()
    path.write_text("name\nAce")
    assert len(book_of("kind Card", entry("données/clés.csv")).document["things"]) == 1
    (listed,) = items(read_layers(folder, Faults())[-1].manifest.cells["data"])
    assert data_path(folder, listed).samefile(path)


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        ("", "rat ogre knight"),
        ("value first -> Card = heroes", "rat ogre heroes knight"),
        ("remove monsters", "monsters rat ogre knight"),
        ("extend heroes: attack: 1", "rat ogre heroes knight"),
        ("zone monsters: Card\nrule mix: shuffle monsters", "rat ogre knight"),
        ("value size(heroes: [Card]) -> int = count(heroes)", "rat ogre knight"),
    ],
)
def test_a_banner_that_the_rules_name_is_a_thing(write_book, rules, names):
    layers = read_layers(write_book(FOE + rules, **untidy("banners.xlsx")), Faults())
    heed_mentions(layers)
    assert [thing.name.text for thing in layers[-1].data[0].declarations] == names.split()


@pytest.mark.parametrize(
    ("option", "rules", "expected"),
    [
        ("non", "value v -> int = 1 if options.gentle else 2", False),
        ("Oui", 'value v -> text = "oui" if options.gentle else "non"', True),
        ("{default: faux, choices: [vrai, faux]}", "", False),
        ("{default: non, choices: [non, peu]}", "", "non"),
        ("{default: non, type: text}", "", "non"),
        ("non", 'value v -> bool = options.gentle == "oui"', "non"),
        ("non", "value v -> text = options.gentle", "non"),
    ],
)
def test_non_is_a_bool_unless_it_is_used_as_a_text(write_book, option, rules, expected):
    layers = read_layers(write_book(rules, f"options:\n  gentle: {option}"), Faults())
    heed_mentions(layers)
    assert layers[-1].manifest.options["gentle"].entry.default == expected
