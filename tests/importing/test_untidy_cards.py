"""Card lists that hold more than cards, or that a spreadsheet has spoilt."""

import datetime
import json
from pathlib import Path

import pytest
from arbitre.trials import run_examples

UNTIDY = Path(__file__).parent / "inputs" / "untidy"
FOES = [
    {"Name": "Rat", "Attack": "1", "Defence": "2"},
    {"Name": "Ogre", "Attack": "5", "Defence": "6"},
    {"Name": "Knight", "Attack": "3", "Defence": "3"},
]
HEADER, RAT, OGRE, KNIGHT = "Name,Attack,Defence\n", "Rat,1,2\n", "Ogre,5,6\n", "Knight,3,3\n"
BODY = RAT + OGRE + KNIGHT


@pytest.fixture
def cards(imported):
    def read(name, content=None, *options):
        return imported("cards", name, content or (UNTIDY / name).read_bytes(), "--format", "json", *options)

    return read


@pytest.fixture
def deck(imported, pasted_into_book):
    """Each thing's label and copies, once the printed lines are in a rulebook where `expected` holds."""

    def load(name, content=None, *options, expected="true"):
        printed = imported("cards", name, content or (UNTIDY / name).read_bytes(), *options).text
        book = pasted_into_book(printed, f'example "x": expect {expected}')
        assert [outcome.failure for outcome in run_examples(book)] == [None] and book.warnings == []
        return [(thing["label"], thing["copies"]) for thing in book.document["things"]]

    return load


def test_a_row_of_totals_is_no_card(deck):
    assert deck("total_row.csv") == [("Dague", 4), ("Épée", 2)]


SAME_FOES = {
    "grand_total.csv": HEADER + BODY + "Grand Total :,9,11\n",
    "total_first.csv": HEADER + "TOTAL GÉNÉRAL,9,\n" + BODY,
    "subtotals.csv": HEADER + RAT + OGRE + "Sous-total,6,8\n" + KNIGHT + "Sous-total,3,3\nTotal,9,11\n",
    "named_total.csv": HEADER + "-- Monstres --\n" + BODY + "Total monstres,9,11\n",
    "number.csv": HEADER + BODY + "Nombre de cartes,9,\n",
    "german.csv": HEADER + BODY + "Gesamt,9,\n",
    "bare_sums.csv": HEADER + BODY + ",9,11\n",
    "mean.csv": HEADER + BODY + "Total,9,11\nMoyenne,3,3.67\n",
    "count.csv": HEADER + BODY + "Total cards,3,\n",
    "total.md": "|Name|Attack|Defence|\n|-|-|-|\n|Rat|1|2|\n|Ogre|5|6|\n|Knight|3|3|\n|**Total**|**9**||\n",
    "total.json": json.dumps([*FOES, {"Name": "Total", "Attack": 9}]),
    "banners.csv": HEADER + "-- Monsters --,,\n" + RAT + OGRE + "## Heroes\n" + KNIGHT,
    "banners.md": "|Name|Attack|Defence|\n|-|-|-|\n|**Monsters**|||\n|Rat|1|2|\n|Ogre|5|6|\n|Knight|3|3|\n",
    "units.csv": HEADER + ",dice,shields\n" + BODY,
    "bracketed_units.csv": HEADER + "(texte),(dés),[PV]\n" + BODY,
    "named_units.csv": HEADER + "Unité,points,PV\n" + BODY,
    "dashed_units.csv": HEADER + "-,pts,%\n" + BODY,
}


@pytest.mark.parametrize("name", SAME_FOES)
def test_what_is_no_card_is_left_out_and_announced(cards, name):
    found = cards(name, SAME_FOES[name])
    assert found.json == FOES and set(found.codes) == {"row-left-out"}


@pytest.mark.parametrize(
    ("row", "codes"),
    [
        ("Total War,4,4", []),
        ("Total War,9,4", ["doubtful-row"]),
        ("Total War,9,11", ["doubtful-row"]),
        ("Deck,9,", []),
        ("Sum of fears,9,", []),
        ("Total,4,4", ["doubtful-row"]),
        ("Mean Dog,3,1", []),
        ("Joker,X,X", []),
        ("Blank,,", []),
    ],
)
def test_a_card_that_only_looks_odd_is_kept(cards, row, codes):
    found = cards("a.csv", HEADER + BODY + row)
    assert (len(found.json), found.codes) == (4, codes)
    assert len(cards("a.csv", f"{HEADER}{row}\n{BODY}").json) == 4


def test_totals_that_are_out_of_date_and_plain_banners_are_questioned(cards):
    stale = cards("a.csv", HEADER + BODY + "Total des cartes,8,\n")
    assert (stale.status, stale.codes) == (1, ["doubtful-row"])
    assert cards("a.csv", HEADER + BODY + "Total monstres,9,\n").status == 1
    assert cards("a.csv", HEADER + BODY + "\nDraft of May").codes == ["doubtful-row"]
    assert cards("a.csv", HEADER + "Monsters,,\n" + BODY).codes == ["doubtful-row"]


def test_a_sum_whose_result_was_not_saved_is_still_a_total(cards, xlsx):
    rows = [list(FOES[0]), *(list(foe.values()) for foe in FOES), ["Total", "=SUM(B2:B4)"]]
    assert cards("a.xlsx", xlsx(*rows)).json == FOES


def test_merged_banners_are_no_cards(cards, deck):
    assert cards("banners.xlsx").json == FOES
    assert deck("banners.xlsx") == [("Rat", 1), ("Ogre", 1), ("Knight", 1)]


def test_a_value_merged_across_counts_for_each_column(cards, deck, xlsx):
    assert len(deck("merged_across.xlsx", expected="Twin.attack == 3 and Twin.defence == 3")) == 3
    rows = [["Nom", "Jour", "Nuit", "Coût"], ["A", "dort"], ["B", "x y", None, 1], ["C", "chasse", "fuit", 2]]
    found = cards("a.xlsx", xlsx(*rows, merged=["B2:D2", "B3:C3"])).json
    assert [list(card.values())[1:] for card in found[:2]] == [["dort", "dort", ""], ["x y", "x y", "1"]]


def test_a_block_merged_both_ways_fills_all_its_cells(cards, xlsx):
    found = cards("a.xlsx", xlsx(list(FOES[0]), ["A", 3], ["B"], ["C", 1, 2], merged=["B2:C3"])).json
    assert [(card["Attack"], card["Defence"]) for card in found] == [("3", "3"), ("3", "3"), ("1", "2")]


def test_a_header_on_two_rows(cards, deck):
    assert list(cards("two_row_header.xlsx").json[0]) == ["Name", "Attack", "Defence", "Text"]
    assert len(deck("two_row_header.xlsx", expected='Ogre.defence == 6 and Rat.text == "a"')) == 2


@pytest.mark.parametrize(
    ("top", "headers"),
    [
        ("Nom;Combat;;Texte;Coût\n;Attaque;Défense;;(or)", "Nom|Attaque|Défense|Texte|Coût"),
        ("Mon jeu\n\nUnité;Combat;;;\n;Force;Agilité;Ruse;Foi", "Unité|Force|Agilité|Ruse|Foi"),
        ("Name;Hit;;Block;\n;Min;Max;Min;Max", "Name|Hit Min|Hit Max|Block Min|Block Max"),
        (";Hit;;Block;\nName;Min;Max;Min;Max", "Name|Hit Min|Hit Max|Block Min|Block Max"),
        ("Name;Stats;;;\n;Body;;Mind;\n;Might;Speed;Wit;Will", "Name|Might|Speed|Wit|Will"),
    ],
)
def test_headers_in_groups(cards, top, headers):
    assert cards("a.csv", f"{top}\nRat;1;2;3;4\nOgre;5;6;7;8\n").json == [
        dict(zip(headers.split("|"), row, strict=True)) for row in (["Rat", *"1234"], ["Ogre", *"5678"])
    ]


def test_numbered_columns_under_a_merged_header(cards, xlsx):
    book = xlsx(["Name", "Level"], [None, 1, 2], ["Rat", 4, 7], merged=["A1:A2", "B1:C1"])
    assert cards("a.xlsx", book).json == [{"Name": "Rat", "Level 1": "4", "Level 2": "7"}]


def test_fractions_that_became_dates(cards, xlsx):
    found = cards("fractions_as_dates.xlsx")
    assert (found.status, found.codes) == (1, ["range-as-date"]) and "3/4" in found.said
    assert "3/4" in cards("a.csv", "Nom;F/E\nRat;03/04/2026\n").said
    assert cards("a.csv", "Nom;Corps\nRat;0/1\nOgre;03/04/2026\n").status == 1
    unsure = cards("a.xlsx", xlsx(["Name", "Body"], ["Rat", datetime.date(2026, 3, 4)]))
    assert (unsure.status, unsure.codes) == (0, ["range-as-date"])
    assert cards("a.csv", "Nom;Date de sortie\nRat;03/04/2026\n").codes == []


def test_formulas_that_were_never_calculated(cards):
    found = cards("never_calculated.xlsx")
    assert (found.status, found.codes) == (1, ["unsaved-formula"]) and 'row 4, column "points"' in found.said


def test_another_code_page_is_named_and_then_read(cards, deck):
    found = cards("cp1250.csv")
    assert found.codes == ["bad-encoding"] and "--encoding cp1250" in found.said and "Żółw" in found.said
    assert deck("cp1250.csv", None, "--encoding", "cp1250")[:2] == [("Żółw", 1), ("Łucznik", 1)]
    assert cards("cp1250.csv", None, "--encoding", "rot13").status == 2


def test_json_may_escape_an_emoji(deck, cards):
    assert deck("emoji.json") == [("Fire 🔥", 1)]
    written = [{"label": "🔥 é \\ud83d 🐉", "cost": "2"}]
    for name in ("a.json", "a.txt", "a.yaml"):
        assert cards(name, json.dumps(written, indent="\t")).json == written
    assert cards("a.json", '[{"label": "A" "cost": 2}]').codes == ["json-syntax"]
    assert "half of a character" in cards("a.json", '[{"label": "\\ud83d"}]').said


def test_a_column_of_copies(deck, imported):
    assert deck("copies_column.csv") == [("Ferry", 1), ("Raft", 6), ("Mule", 3)]
    for header in ("Nb d'exemplaires", "Number of copies", "Anzahl", "Card count", "Qté."):
        assert deck("a.csv", f"Nom;{header}\nBac;2\nGué;\n") == [("Bac", 2), ("Gué", 1)]
    assert deck("a.csv", "Nombre;Cantidad\nBarca;2\n") == [("Barca", 2)]
    unclear = "x,Title\n,Ferry\n6,Raft\n"
    assert imported("cards", "a.csv", unclear).codes == ["unclear-copies"]
    assert deck("a.csv", unclear, "--copies", "x") == [("Ferry", 1), ("Raft", 6)]
    assert imported("cards", "a.csv", unclear, "--copies", "y").codes == ["unknown-column"]


def test_cards_with_no_names_keep_every_column(deck):
    expected = 'elm_2.suit == "elm" and elm_2.rank == 2 and elm_2.points == 3'
    assert deck("no_names.csv", expected=expected) == [(it, 1) for it in ("oak 1", "oak 2", "elm 1", "elm 2")]
    twins = "Couleur;Valeur\nRouge;1\nRouge;1\nBleu;2\n"
    assert len(deck("a.csv", twins, expected='rouge_2.valeur == 1 and bleu.couleur == "Bleu"')) == 3
    assert deck("a.csv", "Gold,Wood\n1,\n,2\n", expected="card_2.wood == 2") == [("Card", 1), ("Card", 1)]


def test_cards_that_share_a_name_are_numbered(deck):
    rats = "Name,Cost\nRat,1\nRAT,2\nRat 2,3\n"
    assert len(deck("a.csv", rats, expected="[rat.cost, rat_3.cost, rat_2.cost] == [1, 2, 3]")) == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Foes\n\n|Name|X|\n|-|-|\n|Rat|1|\n\n## Héros\n\n|Name|X|\n|-|-|\n|Knight|2|\n"),
        ("a.yaml", "Foes:\n  - {name: Rat}\nHéros:\n  - {name: Knight}\n"),
    ],
)
def test_one_list_of_several_is_chosen(cards, deck, name, content):
    assert cards(name, content).codes == ["several-tables"]
    assert deck(name, content, "--table", "heros") == deck(name, content, "--table", "2") == [("Knight", 1)]
    assert cards(name, content, "--table", "3").codes == ["unknown-table"]


@pytest.mark.parametrize("kind", ["Player", "Thing", "int", "game", "in"])
def test_a_kind_cannot_take_a_word_of_the_language(imported, kind):
    assert imported("cards", "a.csv", HEADER + BODY, "--kind", kind).status == 2
