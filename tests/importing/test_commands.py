"""The files in inputs/ are tables and card lists as people save them; expected.json says what they hold."""

import json
import re
from importlib.resources import files
from pathlib import Path

import pytest
from arbitre.cli.importing import import_
from arbitre.diagnostics import Source, Span
from arbitre.syntax import parse_declarations
from click.testing import CliRunner

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
FAULTS = {
    "cards/err_bad_quantity.csv": (
        "spreadsheet-error",
        [4],
        '#REF! instead of a value (row 3, column "Qty")',
    ),
    "cards/err_duplicate_key.yaml": ("duplicate-key", [3], "line 1 and again on line 3"),
    "cards/err_fr_colon.yaml": ("yaml-syntax", [2], "colon followed by a space"),
    "cards/err_unquoted_comma.csv": ("too-many-cells", [3], "has 4, and the header has 3"),
    "tables/err_excel_dates.csv": ("range-as-date", [2, 3], "range 3-5"),
    "tables/err_gap.csv": ("table-gap", [3], "2d6 can roll 7,"),
}
SOUND = [name for name in EXPECTED if "/err_" not in name]


def run(name, *options):
    command = "table" if name.startswith("tables") else "cards"
    return CliRunner().invoke(import_, [command, str(INPUTS / name), *options])


@pytest.mark.parametrize("name", SOUND)
def test_samples_give_what_they_hold(name):
    assert json.loads(run(name, "--format", "json").stdout) == EXPECTED[name]


@pytest.mark.parametrize("name", SOUND)
def test_what_is_printed_parses(name):
    faults = []
    declarations = parse_declarations(run(name).stdout, lambda *at: Span(Source(name), *at), faults)
    assert (len(declarations), faults) == (1, [])


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in SOUND])
def test_faulty_samples_name_their_cause(name):
    code, lines, words = FAULTS[name]
    result = run(name)
    assert [(found.code, found.line) for found in result.exception.diagnostics] == [
        (code, at) for at in lines
    ]
    assert words in str(result.exception)
    assert result.stdout == ""


def test_any_keyword_may_be_a_title_or_a_header():
    grammar = files("arbitre.grammar").joinpath("rules.lark").read_text(encoding="utf-8")
    faults = []
    for word in set(re.findall(r'"([a-z]+)"', grammar)):
        for command, text in (("table", f"d2\t{word}\n1\tA\n2\tB"), ("cards", f"Name,{word}\nA,1")):
            printed = CliRunner().invoke(import_, [command, "-"], input=text).stdout
            assert parse_declarations(printed, lambda *at: Span(Source(""), *at), faults), printed
    assert faults == []


def test_pasted_text_with_dice_and_label_given():
    options = ["table", "-", "--dice", "D4 + 1", "--label", "Météo"]
    result = CliRunner().invoke(import_, options, input="2-3 Été\n4-5 Hiver\n".encode("cp1252"))
    assert (
        result.stdout_bytes.decode() == 'table meteo "Météo" rolls 1d4+1:\n    2-3 "Été"\n    4-5 "Hiver"\n'
    )


def test_a_guess_is_announced_apart_from_the_output():
    result = run("tables/headerless_00.csv")
    assert "dice-guessed" in result.stderr
    assert result.stdout.startswith("table ")


def test_the_kind_can_be_named():
    assert run("cards/excel_bom_crlf.csv", "--kind", "Évènement").stdout.startswith("kind Évènement:")
    assert run("cards/excel_bom_crlf.csv", "--kind", "two words").exit_code == 2
