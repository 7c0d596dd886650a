"""What `import` prints compiles as it stands, and gives the same rows and cards."""

import json
import shutil
from pathlib import Path

import pytest

INPUTS = Path(__file__).parent / "inputs"


def samples(folder):
    return [path for path in sorted((INPUTS / folder).iterdir()) if not path.name.startswith("err_")]


def assert_same_rows(path, command, write_book):
    expected = json.loads(command("import", "table", path, "--format", "json").stdout)
    result = command("tables", write_book(command("import", "table", path).stdout_bytes), "--format", "json")
    [table] = json.loads(result.stdout)["tables"]
    assert table["dice"] == expected["dice"]
    rows = [[*span, row["label"]] for row in table["rows"] for span in row["spans"]]
    assert sorted(rows, key=str) == sorted(expected["rows"], key=str)


@pytest.mark.parametrize("path", samples("tables"), ids=lambda path: path.name)
def test_a_table_compiles_to_the_same_rows(path, command, write_book):
    assert_same_rows(path, command, write_book)


def test_braces_and_quotes_stay_text(tmp_path, command, write_book):
    path = tmp_path / "table.txt"
    path.write_text(
        '1 Pay {gold} to the "king"\n2 A \\ and a # sign\n3-4 “Curly” «quotes» }\n', encoding="utf-8"
    )
    assert_same_rows(path, command, write_book)


@pytest.mark.parametrize("path", samples("cards"), ids=lambda path: path.name)
def test_cards_load_through_the_printed_manifest_lines(path, command, write_book, tmp_path, monkeypatch):
    folder = write_book()
    shutil.copy(path, folder)
    monkeypatch.chdir(folder)
    printed = command("import", "cards", path.name).stdout
    manifest = [line.removeprefix("# ") for line in printed[printed.index("# data:") :].splitlines()]
    write_book(printed.encode(), "\n".join(manifest))
    command("compile", folder, "-o", tmp_path / "book.json")
    things = json.loads((tmp_path / "book.json").read_bytes())["things"]
    records = json.loads(command("import", "cards", path.name, "--format", "json").stdout)
    assert len(things) == len(records)
    assert all(thing["label"] in record.values() for thing, record in zip(things, records, strict=True))
