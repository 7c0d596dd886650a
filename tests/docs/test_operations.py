"""Holds the tables of docs/operations.md to the list of operations."""

import re
from pathlib import Path

from arbitre.compiled.operations import OPERATIONS

PAGE = (Path(__file__).parents[2] / "docs" / "operations.md").read_text(encoding="utf-8")
TABLES = re.findall(
    r"(?m)^\| Operation \| Operands \| `ref` \| Nature \| Meaning \|\n.*\n((?:\|.*\n)+)", PAGE
)
ROWS = [
    [cell.strip().strip("`") for cell in line.split("|")[1:-1]]
    for table in TABLES
    for line in table.splitlines()
]


def test_every_operation_has_one_row():
    assert sorted(name for name, *_ in ROWS) == sorted(OPERATIONS)


def test_each_row_has_its_operations_operands_section_and_nature():
    written = {
        name: (operands.partition(":")[0], section, nature) for name, operands, section, nature, _ in ROWS
    }
    assert written == {
        name: ("any" if it.operands is None else str(it.operands), it.section or "", it.nature.name.lower())
        for name, it in OPERATIONS.items()
    }


def test_each_row_names_its_operands_and_gives_a_meaning():
    for name, operands, _, _, meaning in ROWS:
        number, _, names = operands.partition(": ")
        assert number == "any" or int(number) == len(re.findall(r"[^,]+", names)), name
        assert meaning.endswith("."), name
