import pytest
import yaml
from arbitre.diagnostics import RulebookError
from arbitre.importing import kind_text, read_cards


def imported(content, name="cards.csv"):
    """The kind's lines, the manifest's entry, and the codes of the warnings."""
    text, warnings = kind_text(read_cards(content.encode(), name), "Card", name, None)
    kind, _, comments = text.partition("\n\n")
    (entry,) = yaml.load("\n".join(line[2:] for line in comments.split("\n")), yaml.BaseLoader)["data"]
    return [line.strip() for line in kind.split("\n")], entry, [warning.code for warning in warnings]


@pytest.mark.parametrize(
    ("first", "second", "field"),
    [
        ("1", "−1 000", "int"),
        ("1", "0", "int"),
        ("1", "", "int?"),
        ("1,5", "2", "real"),
        ("oui", "Non", "bool"),
        ("x", "", "bool = false"),
        ("2", "X", "text"),
        ("007", "8", "text"),
        ("1.1", "1.10", "text"),
        ("", "", 'text = ""'),
    ],
)
def test_a_column_gets_the_narrowest_type_that_loses_nothing(first, second, field):
    assert imported(f"Name;X\nA;{first}\nB;{second}")[0] == ["kind Card:", f"x: {field}"]


def test_the_manifest_lines_account_for_every_column():
    kind, entry, warnings = imported(
        "Nom;Quantité;Coût (or);Coût or;For;Description;#\nA;2;1;2;3;d;1", "a: b.csv"
    )
    assert kind == ["kind Card:", "cout_or_2: int", "cout_or: int", "for_: int", "unnamed: int"]
    assert entry == {
        "file": "a: b.csv",
        "kind": "Card",
        "label": "Nom",
        "copies": "Quantité",
        "description": "Description",
        "columns": {"Coût (or)": "cout_or_2", "#": "unnamed"},
    }
    assert warnings == []


def test_yaml_lists_and_mappings():
    content = "- {name: a, tags: [sea], cost: {gold: 1}, odd: [1]}\n- {Name: b, odd: 2}"
    kind, entry, _ = imported(content, "cards.yaml")
    assert kind == ["kind Card:", "tags: [text] = []", "cost: {text: int} = {}"]
    assert entry["ignore"] == ["odd"]


def test_a_kind_may_have_no_fields():
    assert imported("Name\nA\nB")[0] == ["kind Card"]


def test_cards_that_share_a_label_are_named_by_their_id():
    assert imported("Id,Nom\n1,Rat\n2,RAT")[1]["name"] == "Id"
    assert imported("Nom,Cost\nRat,1\nRAT,2")[2] == ["unclear-names"]


def test_doubtful_columns_stay_text_with_a_warning():
    kind, entry, warnings = imported("Name\tQty\tCost\nA\ttwo\t1,000")
    assert kind == ["kind Card:", "qty: text", "cost: text"]
    assert "copies" not in entry
    assert warnings == ["bad-copies", "ambiguous-number"]


@pytest.mark.parametrize("cells", [("1", "2", "n/a"), ("1 kg", "2,5 kg"), ("4", "(3)")])
def test_numbers_that_become_text_are_pointed_out(cells):
    kind, _, warnings = imported("Name;X\n" + "".join(f"Card {at};{cell}\n" for at, cell in enumerate(cells)))
    assert (kind[1], warnings) == ("x: text", ["not-a-number"])


@pytest.mark.parametrize("content", [b"", b"Name,Cost\n"])
def test_a_file_without_cards_is_refused(content):
    with pytest.raises(RulebookError, match="no-cards"):
        read_cards(content, "cards.csv")
