import io
import json
import re
from types import SimpleNamespace

import arbitre
import openpyxl
import pytest


@pytest.fixture
def xlsx():
    def saved(*rows, merged=(), **sheets):
        book, stream = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        for reference in merged:
            book.active.merge_cells(reference)
        for title, more in sheets.items():
            sheet = book.create_sheet(title)
            for row in more:
                sheet.append(row)
        book.save(stream)
        return stream.getvalue()

    return saved


@pytest.fixture
def imported(tmp_path, command):
    """Runs `import` on a file of that name and content, which lies in a rulebook's folder."""

    def run(what, name, content, *options):
        path = tmp_path / "book" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = command("import", what, path, *options)
        return SimpleNamespace(
            text=result.stdout,
            json=json.loads(result.stdout) if "json" in options and result.stdout else None,
            said=result.stderr,
            codes=re.findall(r"(?m)(?<=\[)[a-z-]+(?=\]$)", result.stderr),
            status=result.exit_code,
        )

    return run


@pytest.fixture
def pasted_into_book(write_book):
    """The rulebook that a user gets by following what `import cards` printed."""

    def load(printed, rules=""):
        manifest = [line.removeprefix("# ") for line in printed[printed.rindex("\n# data:") :].split("\n")]
        return arbitre.load(write_book(f"{printed}\n{rules}".encode(), "\n".join(manifest)))

    return load
