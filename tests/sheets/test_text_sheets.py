import csv
import io

import pytest
from arbitre.sheets import limits, read_records
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

CLEAN = [
    {"Name": "Toll", "Cost": "010", "Text": "Pay 1, or go"},
    {"Name": "No", "Cost": "1.10", "Text": ""},
]
BODY = 'Toll,010,"Pay 1, or go"\nNo,1.10,\n'
HEADER = "Name,Cost,Text\n"

SAME_CARDS = {
    "clean.csv": HEADER + BODY,
    "semicolons.csv": "Name;Cost;Text\nToll;010;Pay 1, or go\nNo;1.10;",
    "tabs.txt": "Name\tCost\tText\nToll\t010\tPay 1, or go\nNo\t1.10\t\n",
    "bars.csv": "Name|Cost|Text\nToll|010|Pay 1, or go\nNo|1.10|\n",
    "stated.csv": "sep=~\nName~Cost~Text\nToll~010~Pay 1, or go\nNo~1.10~\n",
    "spaces.csv": ' Name , Cost , Text\nToll , 010, "Pay 1, or go" \nNo\xa0, 1.10,\n',
    "short_row.csv": HEADER + BODY.replace("1.10,", "1.10"),
    "trailing_separators.csv": HEADER + BODY.replace("\n", ",\n"),
    "offset.csv": ',,,\n,Name,Cost,Text\n,Toll,010,"Pay 1, or go"\n,No,1.10,\n',
    "empty_rows.csv": "\n" + HEADER + ",,\n  \n" + BODY + ",,\n",
    "title.csv": "Club deck\n" + HEADER + BODY,
    "title_with_comma.csv": "Club deck, third draft\n" + HEADER + BODY,
    "title_with_commas.csv": "Deck, draft, May, 2024\n\n" + HEADER + BODY,
    "title_with_other_separator.csv": "Deck; draft\n" + HEADER + BODY,
    "notes.csv": "Author:,Sam\nVersion,3\n\n" + HEADER + BODY,
    "grouped_header.csv": "Who,Details,\n" + HEADER + BODY,
    "repeated_header.csv": HEADER + BODY.replace("\nNo", "\n" + HEADER + "No"),
    "protected.csv": HEADER + BODY.replace("010", '="010"'),
    "total.csv": HEADER + BODY + "Total,11.1,\n",
    "fenced.csv": "```csv\n" + HEADER + BODY + "```\n",
    "table.md": "# Deck\n\nA, B | C.\n\n| Name | Cost | Text |\n|:--|--:|---|\n"
    "| **Toll** | 010 | Pay 1, or go |\n| No | 1.10 | |\n\nThe end.\n",
    "bare.md": "Name | Cost | Text\n--- | --- | ---\nToll | 010 | Pay 1, or go\nNo | 1.10 |\n",
    "wiki.txt": '{| class="wikitable"\n! Name !! Cost !! Text\n|-\n| [[Toll]] || align="right" | 010\n'
    "| Pay 1, or go\n|-\n| No || 1.10 ||\n|}\n",
    "aligned.txt": "Name   Cost   Text\nToll   010    Pay 1, or go\nNo     1.10\n",
}


@pytest.mark.parametrize("name", SAME_CARDS)
def test_a_file_as_people_save_it_gives_the_same_cards(save, cards, name):
    assert cards(save(SAME_CARDS[name], name)) == CLEAN


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", []),
        ("Name,Cost\n", []),
        ("Name\nToll\nGo, now\nStop\n", [{"Name": "Toll"}, {"Name": "Go, now"}, {"Name": "Stop"}]),
        ("Deck\n\nName\nToll\n", [{"Name": "Toll"}]),
        ("Nom;Coût, or\nA;1,5\nB;2,5", [{"Nom": "A", "Coût, or": "1,5"}, {"Nom": "B", "Coût, or": "2,5"}]),
        ("Name,1,2\nA,5,6\n", [{"Name": "A", "1": "5", "2": "6"}]),
        ("Name,Text\nA,x; y; z\n", [{"Name": "A", "Text": "x; y; z"}]),
        ('Name,Text\nA,"Halt" he cried\n', [{"Name": "A", "Text": '"Halt" he cried'}]),
        ('Name,Text\nA,Move 6"\n', [{"Name": "A", "Text": 'Move 6"'}]),
        ("Id,Edited\nMAR-07,2024-03-05\n", [{"Id": "MAR-07", "Edited": "2024-03-05"}]),
        ("Name,Cost\nA,1\nTotal,5\n", [{"Name": "A", "Cost": "1"}, {"Name": "Total", "Cost": "5"}]),
    ],
)  # fmt: skip
def test_lookalikes_are_read_as_written(save, cards, content, expected):
    assert cards(save(content)) == expected


@pytest.mark.parametrize(
    ("content", "code", "line", "words"),
    [
        ("Name,Coût,COUT \nA,1,2\n", "duplicate-column", 1, "row 1, column 3"),
        ("Who,Text\nA,Pay, then go\nB,Stop\n", "too-many-cells", 2, "row 2, column 3"),
        ("Who,Text\nA,Pay, then go\nB,Stop, now\n", "too-many-cells", 2, "row 2, column 3"),
        ("Name,Cost\nA,1,5\n", "too-many-cells", 2, "has 3"),
        ("Name,Text,Note\nA,Go,\nB,Pay, then go,\n", "too-many-cells", 3, "row 3, column 4"),
        ("Ferry,3,2\nToll,1,0\n", "no-header", 1, "Row 1"),
        ("Name,,Cost\nA,b,X\nB,c,2\n", "unnamed-column", 2, "row 2, column 2"),
        ('Name,Text\nA,"Go\nB,"Stop"\n', "unclosed-quote", 2, "row 2, column 2"),
        ('Name,Text\nA,"x\ny"\nB,#NOM?\n', "spreadsheet-error", 4, 'row 3, column "Text"'),
        ("sep=;\nName;Reach\nA;03-mai\n", "range-as-date", 3, '3-5 (row 2, column "Reach")'),
        ("Name,Reach\nA,janv-20\n", "range-as-date", 2, "1-20"),
        ("Name,Reach\nA,6\nB,01/02/2024\n", "range-as-date", 3, "1-2"),
        ("|a|b|\n|-|-|\n|1|2|\n\n|c|d|\n|-|-|\n|1|2|\n", "several-tables", 5, "line 1"),
        ("|a|b|\n|-|-|\n|1|2|\nwrapped\n|3|4|\n", "broken-table", 4, "interrupts"),
        ("<table><tr><td>1", "unknown-format", 1, "HTML"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(save, refusal, content, code, line, words):
    found = refusal(read_records, save(content))
    assert (found.code, found.line) == (code, line)
    assert words in found.message


def test_an_ignored_column_may_hold_errors(save, cards):
    assert cards(save("Name,Mean cost\nA,#DIV/0!\n"), ignore=["mean_cost"])[0]["Name"] == "A"


def test_cells_know_their_place(save):
    (record,) = read_records(save('Title\nName,Rules\nA,"say ""hi""\n  draw oops"\n'))
    rules = record.cells["Rules"]
    assert (record.span.line, rules.place) == (3, 'row 3, column "Rules"')
    assert rules.key_span[1:] == (2, 6, 5)
    assert rules.span_at(1, 6, 2)[1:] == (3, 10, 2)
    assert rules.span_at(2, 8, 4)[1:] == (4, 8, 4)
    assert rules.span_at(2, 12, 1)[1:] == (4, 12, 1)


@pytest.mark.parametrize(
    "content",
    ["a,b\n" * (limits.ROWS + 1), "a," * (limits.COLUMNS + 1), "\n" * limits.LINES + "a"],
    ids=["rows", "columns", "lines"],
)
def test_limits(save, refusal, content):
    assert refusal(read_records, save(content)).code == "file-too-large"


TEXTS = st.text('ab ,;"\n\t|é', max_size=8).map(str.strip)


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(save, cards, texts, separator):
    rows = [{"Name": f"card {at}", "Front": front, "Back": back} for at, (front, back) in enumerate(texts)]
    written = io.StringIO()
    writer = csv.DictWriter(written, rows[0], delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    assert cards(save(written.getvalue())) == rows
