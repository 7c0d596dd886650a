"""Any grid of likely cells is either refused with a cause, or gives tables that pass `check`."""

import json
import os
import random

import pytest

HEADERS = ["d2", "d4", "d2;d2", "d2/d4", "Weight", "Chance", "%", "Min", "Max", "Roll", "Day", "game", ""]
CELLS = [
    "1",
    "1",
    "2",
    "2",
    "1-2",
    "3-4",
    "1;1-2",
    "2;1-2",
    "50%",
    "1/2",
    "0",
    "2+",
    "A",
    "B",
    "-",
    "## C",
    "",
    "",
]


def some_file(chooser, xlsx):
    width = chooser.randint(1, 5)
    rows = [
        [chooser.choice(HEADERS if chooser.random() < (0.1 if at else 0.9) else CELLS) for _ in range(width)]
        for at in range(chooser.randint(1, 5))
    ]
    name = chooser.choice(["a.csv", "a.md", "a.txt", "a.json", "a.xlsx"])
    if name == "a.xlsx":
        return name, xlsx(*rows, merged=chooser.sample(["A1:B1", "A2:C2", "A3:A4", "B3:C3"], 1))
    if name == "a.json":
        return name, json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]])
    separator = {"a.csv": ",", "a.md": "|", "a.txt": chooser.choice([" ", "  "])}[name]
    edge = "|" * (name == "a.md")
    return name, "\n".join(edge + separator.join(row) + edge for row in rows)


@pytest.mark.parametrize("seed", range(int(os.environ.get("TABLE_SEEDS", "4"))))
def test_what_is_printed_passes_check(seed, xlsx, imported, book_of):
    chooser = random.Random(seed)
    for _ in range(100):
        file = some_file(chooser, xlsx)
        found = imported("table", *file, "--all")
        assert found.codes or not found.status, file
        if found.text.strip():
            assert len(book_of(found.text.encode()).document["tables"]) == found.text.count(" rolls "), file
