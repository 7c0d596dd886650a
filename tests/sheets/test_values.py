import pytest
from arbitre.diagnostics import Source, Span
from arbitre.sheets import Cell, header_key, identifier, read_records, to_bool, to_int, to_real


def cell(text):
    return Cell(text, Span(Source("cards.csv"), 4, 7), place='row 4, column "Cost"')


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "010": 10, "+3": 3, "−2": -2, "– 2": -2, "1 000": 1000, "1\xa0000": 1000, "12\u202f345": 12345,
        "1'000": 1000, "2.0": 2, "2,00": 2, "1,000,000": 10**6, "1.000,00": 1000, "１２": 12,
        "9223372036854775807": 2**63 - 1,
    }.items(),
)  # fmt: skip
def test_whole_numbers(text, number):
    assert to_int(cell(text)) == number


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "1,5": 1.5, "1.10": 1.1, ",5": 0.5, "0,125": 0.125, "−1 234,5": -1234.5, "1,234.5": 1234.5,
        "1.234,5": 1234.5, "1.275E+01": 12.75, "1,275E+01": 12.75, "1234.567": 1234.567, "3": 3,
    }.items(),
)  # fmt: skip
def test_reals(text, number):
    assert to_real(cell(text)) == number


@pytest.mark.parametrize(
    ("convert", "text", "code"),
    [
        *((to_int, text, "not-a-number") for text in ("", "X", "1,5", "1 2", "2²", "1_0", "1E+15", "3-5")),
        *((to_real, text, "not-a-number") for text in ("nan", "inf", "1.2.3", "1,000,5", "50%", "-")),
        *((to_int, text, "range-as-date") for text in ("03-mai", "2-Jan", "01/02/2024", "2024-03-05")),
        (to_int, "1,000", "ambiguous-number"),
        (to_real, "1.250", "ambiguous-number"),
        (to_int, "#DIV/0!", "spreadsheet-error"),
        (to_int, "9223372036854775808", "number-too-large"),
        pytest.param(to_int, "9" * 5000, "number-too-large", id="5000 digits"),
        (to_real, "1e999", "number-too-large"),
        (to_bool, "maybe", "not-yes-or-no"),
        (to_bool, "2", "not-yes-or-no"),
        (to_int, [], "expected-text"),
    ],
)
def test_other_values_are_refused_at_their_cell(refusal, convert, text, code):
    found = refusal(convert, cell(text))
    assert (found.code, found.line, found.column) == (code, 4, 7)
    assert 'row 4, column "Cost"' in found.message


@pytest.mark.parametrize(
    ("content", "name"), [("a,b\nx,1.125", "c.csv"), ("a;b\nx;1,125", "c.csv"), ("- b: 1.125", "c.yaml")]
)
def test_a_format_with_its_own_decimal_mark_settles_three_decimals(save, content, name):
    assert to_real(read_records(save(content, name))[0].cells["b"]) == 1.125


def test_truth_values():
    assert all(to_bool(cell(word)) for word in ("Yes", "OUI", "true", "VRAI", "x", "1"))
    assert not any(to_bool(cell(word)) for word in ("No", "non", "FALSE", "Faux", "0"))


def test_spellings_of_one_header_share_a_key():
    spellings = ("Coût de base", " COUT  DE\xa0BASE ", "cout-de-base", "coût_de_base", "Coût\nde base")
    assert set(map(header_key, spellings)) == {"cout_de_base"}
    assert header_key("For") == header_key(identifier("For"))
    assert len(set(map(header_key, ("-1", "1", "+1", "1-2", "12", "#")))) == 6


@pytest.mark.parametrize(
    ("label", "name"),
    {
        "Cœur d’or": "coeur_d_or", "Coût (or)": "cout_or", "007": "n_007", "D8": "n_d8", "d6kh1": "n_d6kh1",
        "For": "for_", "None": "none_", "🎲": "unnamed", "Меч": "меч", "ガード": "ガード", "½": "n_1_2",
    }.items(),
)  # fmt: skip
def test_identifiers(label, name):
    assert identifier(label) == name
    assert identifier(name) == name
