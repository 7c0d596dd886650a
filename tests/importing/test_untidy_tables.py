"""Tables as other tools and books lay them out."""

import json
from pathlib import Path

import pytest

UNTIDY = Path(__file__).parent / "inputs" / "untidy"


@pytest.fixture
def table(imported, command, write_book):
    """The printed lines, which have to pass `check`."""

    def lines(name, content=None, *options):
        found = imported("table", name, content or (UNTIDY / name).read_bytes(), *options)
        assert found.status == 0, found.said
        assert command("check", "--strict", write_book(found.text.encode())).exit_code == 0
        return [line.strip() for line in found.text.split("\n") if line]

    return lines


def same(lines, dice, rows):
    return (lines[0].partition(" rolls ")[2], lines[1:]) == (f"{dice}:", rows)


GEESE = ['1-3 "Geese"', '4-5 "Pedlar"', '6 "Bear"']
WEIGHTS = {
    "weights.md": None,
    "last.csv": "Rencontre;Poids\nGeese;3\nPedlar;2\nBear;1\nTotal;6\n",
    "fractions.csv": "Chance,Foe\n1/2,Geese\n1/3,Pedlar\n1/6,Bear\n",
    "decimals.csv": "Pondération;Qui\n1,5;Geese\n1;Pedlar\n0,5;Bear\n0;Dragon\n",
    "frequency.tsv": "Road\nFréquence\tQui\n3\tGeese\n2\tPedlar\n1\tBear\n",
    "pasted.txt": "Weight Encounter\n3 Geese\n2 Pedlar\n1 Bear\n",
    "aligned.txt": "Encounter  Weight\nGeese      3\nPedlar     2\nBear       1\n",
    "rows.yaml": "- {text: Geese, weight: 3}\n- {text: Pedlar, weight: 2}\n- {text: Bear, weight: 1}\n",
    "mapping.yaml": "weights:\n  Geese: 3\n  Pedlar: 2\n  Bear: 1\n",
}


@pytest.mark.parametrize("name", WEIGHTS)
def test_weights_share_out_one_die(table, name):
    assert same(table(name, WEIGHTS[name]), "1d6", GEESE)


def test_weights_and_their_lookalikes(table, imported):
    assert same(table("a.csv", "%,X\n75%,A\n25%,B"), "1d100", ['1-75 "A"', '76-100 "B"'])
    assert same(table("a.csv", "Weight,X\n1,A\n2,B"), "1d3", ['1 "A"', '2-3 "B"'])
    assert same(table("a.csv", "Weight,X\n60,A\n6,B"), "1d132", ['1-120 "A"', '121-132 "B"'])
    assert same(table("a.csv", "Weight,X\n3,A\n1,B", "--dice", "d20"), "1d20", ['1-15 "A"', '16-20 "B"'])
    assert same(table("a.csv", "Chance,X\n1-3,A\n4,B"), "1d4", ['1-3 "A"', '4 "B"'])
    assert same(
        table("a.csv", "d2,Item,Weight\n1,A,5\n2,B,1"), "1d2", ['1 "A; Weight: 5"', '2 "B; Weight: 1"']
    )
    assert same(table("a.csv", "Item,Roll,Weight\nA,1-3,5\nB,4,"), "1d4", ['1-3 "A; Weight: 5"', '4 "B"'])
    assert '"Weight"' in imported("table", "a.csv", "#,Item,Weight\n1,A,5\n2,B,1").said
    assert imported("table", "a.csv", "Chance,X\n70%,A\n20%,B").codes == ["bad-weights"]
    assert imported("table", "a.csv", "Weight,X\n3,A\n1,B", "--dice", "2d6").codes == ["bad-weights"]


def test_foundry_up_to_version_12(table):
    assert table("foundry_v10.json") == ['table tides "Tides" rolls 1d4:', '1-3 "Ebb"', '4 "Flood"']


def test_foundry_from_version_13(table, imported):
    linked = "<p>[[/r 1d6]] @UUID[Actor.x]{crabes} &amp; 🦀</p><p>Fuyez.</p>"
    results = [
        {"type": "text", "name": "", "description": "<p>Ebb</p>", "range": [1, 2], "flags": {}},
        {"type": "document", "name": "Kraken", "description": "", "range": [3, 3], "documentUuid": None},
        {"type": "text", "name": "Crue", "description": linked, "range": [4, 4], "_stats": {"a": "13.3"}},
    ]
    tides = {"name": "Marées", "description": "Every 1d6 hours", "results": results, "formula": "1d4"}
    rows = ['1-2 "Ebb"', '3 "Kraken"', '4 "Crue: 1d6 crabes & 🦀\\nFuyez."']
    assert table("a.json", json.dumps(tides)) == ['table marees "Marées" rolls 1d4:', *rows]
    assert table("a.json", json.dumps([tides | {"name": "Winds"}, tides]), "--table", "Marées")[1:] == rows
    assert imported("table", "a.json", json.dumps(tides | {"replacement": False})).codes == ["drawn-once"]


TRADES = [
    f'{at} "{name}"' for at, name in enumerate(["Baker", "Cooper", "Dyer", "Mason", "Potter", "Roper"], 1)
]
FOLDED = {
    "folded_blank_header.md": None,
    "short_header.csv": "d6;Métier\n1;Baker;4;Mason\n2;Cooper;5;Potter\n3;Dyer;6;Roper\n",
    "gap.csv": "d6,Trade,,,\n1,Baker,,5,Potter\n2,Cooper,,6,Roper\n3,Dyer\n4,Mason\n",
    "thirds.tsv": "d6\tTrade\t\tTrade\t\tTrade\n1\tBaker\t3\tDyer\t5\tPotter\n2\tCooper\t4\tMason\t6\tRoper\n",
    "across.csv": "d6,Trade,,\n1,Baker,2,Cooper\n3,Dyer,4,Mason\n5,Potter,6,Roper\n",
    "pasted.txt": "d6 Trade d6 Trade\n1 Baker 4 Mason\n2 Cooper 5 Potter\n3 Dyer 6 Roper\n",
}


@pytest.mark.parametrize("name", FOLDED)
def test_a_folded_table_is_unfolded(table, name):
    lines = table(name, FOLDED[name])
    assert same([lines[0], *sorted(lines[1:])], "1d6", TRADES)


def test_a_table_may_roll_either_of_two_dice(table, imported):
    rows = ['1-2 "Bruise"', '3-4 "Debt"', '5-6 "Feud"', '7-8 "Fire"']
    body = "".join(row.replace(" ", "\t") + "\n" for row in rows)
    assert same(table("two_dice.md"), "1d4, 1d8", rows)
    for header in ("1D4 ou 1D8", "d4 / d8", "Roll (d4 or d8)", "d4, d8"):
        assert same(table("a.tsv", f"{header}\tLuck\n{body}"), "1d4, 1d8", rows)
    assert same(table("a.tsv", body, "--dice", "d4, d8"), "1d4, 1d8", rows)
    assert imported("table", "a.tsv", f"d4/d10\tLuck\n{body}").codes == ["table-gap"]
    assert same(table("a.csv", "d8/2,X\n0-2,A\n3-4,B"), "1d8/2", ['0-2 "A"', '3-4 "B"'])


DIGITS = {
    "digit_dice.md": None,
    "d66.tsv": "d66\tSky\n1;1-2\tHail\n1;3-6\tMist\n2-6;1-6\tClear\n",
    "slashes.csv": "d6/d6,Sky\n1/1-2,Hail\n1/3-6,Mist\n2-6/1-6,Clear\n",
    "columns.csv": "d6;d6;Ciel\n1;1-2;Hail\n;3-6;Mist\n2-6;1-6;Clear\n",
    "unstated.csv": "Roll,Sky\n1;1-2,Hail\n1;3-6,Mist\n2-6;1-6,Clear\n",
    "pasted.txt": "1d6;1d6 Sky\n1;1-2 Hail\n1;3-6 Mist\n2-6;1-6 Clear\n",
    "totals.csv": "d6/d6,Sky\n11-12,Hail\n13-16,Mist\n21-66,Clear\n",
}


@pytest.mark.parametrize("name", DIGITS)
def test_dice_may_be_digits(table, name):
    assert same(table(name, DIGITS[name]), "d66", ['11-12 "Hail"', '13-16 "Mist"', '21-66 "Clear"'])


def test_digits_of_other_dice_and_their_faults(table, imported):
    rows = ['101-106, 201-206 "A"', '107-112, 207-212 "B"']
    assert same(table("a.tsv", "d2;d12\tX\n1-2;1-6\tA\n1-2;7-12\tB"), "1d2*100+1d12", rows)
    assert "roll 13-16," in imported("table", "a.tsv", "d6;d6\tX\n1;1-2\tA\n2-6;1-6\tB").said
    assert imported("table", "a.tsv", "d6;d6\tX\n1;1-7\tA\n2-6;1-6\tB").codes == ["bad-totals"]


def test_alternatives_each_keep_their_header(table, xlsx):
    assert table("alternatives.md")[1:] == ['1-3 "Day: Calm; Night: Wolves"', '4 "Day: Rain; Night: Calm"']
    assert table("a.csv", "d2;Été;Hiver\n1;;Neige\n2;Orage;")[1:] == ['1 "Hiver: Neige"', '2 "Été: Orage"']
    assert table("a.csv", "d2,Foe,Notes\n1,Rat,Shy\n2,,Nothing")[1:] == [
        '1 "Rat; Notes: Shy"',
        '2 "Notes: Nothing"',
    ]
    rows = [["d2", "Sky"], [None, "Day", "Night"], ["Common"], [1, "Fog"], [2, "Sun", "Stars"]]
    merged = xlsx(*rows, merged=["A1:A2", "B1:C1", "A3:C3", "B4:C4"])
    assert same(table("a.xlsx", merged), "1d2", ['1 "Day: Fog; Night: Fog"', '2 "Day: Sun; Night: Stars"'])


@pytest.mark.parametrize(
    "content",
    [
        None,
        '---\ntags:\n  - 1\n  - sky\ntitre: "Omens"\ndate: 2024-03-05\nx: a | b\n---\n'
        "|d4|Sign|\n|-|-|\n|1-3|Crows|\n|4|A comet|",
        '+++\ntitle = "Omens"\ndice = "1d4"\n+++\n\n1-3 Crows\n4 A comet\n',
        "---\ntags: [sky]\n---\n|d4|Omens|\n|-|-|\n|1-3|Crows|\n|4|A comet|",
        "---\ntitle: Vault\n---\n# Omens\nOne.\nTwo.\nThree.\n\n|d4|Sign|\n|-|-|\n|1-3|Crows|\n|4|A comet|",
    ],
)
def test_front_matter_gives_at_most_a_title_and_dice(table, content):
    assert table("front_matter.md", content) == [
        'table omens "Omens" rolls 1d4:',
        '1-3 "Crows"',
        '4 "A comet"',
    ]


WIND = ['table wind "Wind" rolls 1d4:', '1-3 "Light"', '4 "Gale"']
SEA = ['table sea "Sea" rolls 1d6:', '1-4 "Flat"', '5-6 "Rough"']
SEVERAL = {
    "many_tables.md": None,
    "stacked.csv": "d4,Wind\n1-3,Light\n4,Gale\nd6,Sea\n1-4,Flat\n5-6,Rough\n",
    "titled.csv": "Wind;\nd4;X\n1-3;Light\n4;Gale\n;\nSea;\nd6;X\n1-4;Flat\n5-6;Rough\n",
    "beside.csv": "d4,Wind,,d6,Sea\n1-3,Light,,1-4,Flat\n4,Gale,,5-6,Rough\n",
    "pasted.txt": "Wind (d4)\n1-3 Light\n4 Gale\n\nSea (d6)\n1-4 Flat\n5-6 Rough\n",
    "lists.md": "## Wind\n\nd4\n\n- 1-3 Light\n- 4 Gale\n\n## Sea\n\nd6\n\n- 1-4 Flat\n- 5-6 Rough\n",
    "wiki.txt": "== Wind ==\n{|\n! d4 !! X\n|-\n| 1-3 || Light\n|-\n| 4 || Gale\n|}\n"
    "== Sea ==\n{|\n! d6 !! X\n|-\n| 1-4 || Flat\n|-\n| 5-6 || Rough\n|}\n",
    "keys.yaml": "title: Sailing\nWind:\n  1-3: Light\n  4: Gale\nSea:\n  dice: d6\n  rows: {1-4: Flat, 5-6: Rough}\n",
    "items.yaml": "- {name: Wind, tags: [a], rows: {1-3: Light, 4: Gale}}\n- {name: Sea, rows: {1-4: Flat, 5-6: Rough}}\n",
}


@pytest.mark.parametrize("name", SEVERAL)
def test_one_table_of_several_or_all_of_them(table, imported, name):
    assert table(name, SEVERAL[name], "--all") == WIND + SEA
    assert table(name, SEVERAL[name], "--table", "sea") == SEA
    assert table(name, SEVERAL[name], "--table", "1") == WIND
    refused = imported("table", name, SEVERAL[name] or (UNTIDY / name).read_bytes())
    assert refused.codes == ["several-tables"]
    assert all(words in refused.said for words in ('"Wind"', '"Sea"', "--table", "--all"))


def test_all_takes_every_sheet(table, xlsx):
    book = xlsx(
        Wind=[["d4", "X"], ["1-3", "Light"], [4, "Gale"]],
        Sea=[["d6", "X"], ["1-4", "Flat"], ["5-6", "Rough"]],
    )
    assert table("a.xlsx", book, "--all") == WIND + SEA
    assert table("a.xlsx", book, "--table", "Sea") == SEA


def test_a_vault_of_tables_with_one_title(table, imported):
    sound = "## Loot\n\n|d2|X|\n|-|-|\n|1|A|\n|2|B|\n\n^loot\n\n"
    legend = "|Sign|Meaning|\n|-|-|\n|A|Apple|\n\n"
    assert sum(line.startswith("table ") for line in table("a.md", legend + sound * 171, "--all")) == 171
    assert table("a.md", legend + sound) == ['table loot "Loot" rolls 1d2:', '1 "A"', '2 "B"']
    faulty = f"## Gap\n\n|d6|X|\n|-|-|\n|1|A|\n\n{sound}"
    assert table("a.md", faulty, "--table", "Loot")[1:] == ['1 "A"', '2 "B"']
    found = imported("table", "a.md", faulty, "--all", "--format", "json")
    assert (found.status, found.codes, [it["name"] for it in found.json["tables"]]) == (
        1,
        ["table-gap"],
        ["loot"],
    )
