"""`arbitre import`: tables and cards, from the files that people already keep."""

import json
import sys
from pathlib import Path

import click

from ..diagnostics import Diagnostic

_SHOWN_WARNINGS = 10

_file = click.argument("file")
_sheet = click.option("--sheet", metavar="NAME", help="The sheet to read, in a workbook that has several.")
_format = click.option("--format", "output", type=click.Choice(["text", "json"]), default="text")


@click.group("import")
def import_() -> None:
    """Turn a table or a list of cards into rules text."""


@import_.command()
@_file
@click.option("--dice", metavar="DICE", help="The dice that the table rolls, if the file does not say.")
@click.option("--label", metavar="TEXT", help="The table's title, from which its name is made.")
@_sheet
@_format
def table(file: str, dice: str | None, label: str | None, sheet: str | None, output: str) -> None:
    """Print the dice table in FILE as rules.

    FILE is CSV, XLSX, YAML, Markdown or pasted text; - is standard input.
    """
    from ..dice import parse
    from ..importing import read_table

    rolled = None if dice is None else parse(dice)
    found = read_table(*_contents(file), sheet=sheet, dice=rolled, label=label)
    _print(json.dumps(found.to_json()) if output == "json" else found.rules_text(), found.warnings)


def _checked_kind(context: click.Context, option: click.Parameter, kind: str) -> str:
    from ..sheets import header_key, identifier

    if not kind.isidentifier() or identifier(kind) != header_key(kind):
        raise click.BadParameter("A kind's name is one word, such as Card or Spell.")
    return kind


@import_.command()
@_file
@click.option("--kind", default="Card", metavar="NAME", callback=_checked_kind, help="The kind's name.")
@_sheet
@_format
def cards(file: str, kind: str, sheet: str | None, output: str) -> None:
    """Print a kind for the cards in FILE, and the manifest lines that load them.

    FILE is CSV, XLSX, YAML, Markdown or pasted text; - is standard input.
    """
    from ..importing import kind_text, read_cards

    records = read_cards(*_contents(file), sheet)
    if output == "json":
        plain = [{header: cell.plain for header, cell in record.cells.items()} for record in records]
        _print(json.dumps(plain), [])
    else:
        _print(*kind_text(records, kind, "cards.txt" if file == "-" else Path(file).name, sheet))


def _contents(file: str) -> tuple[bytes, str]:
    from ..sheets.decoding import read_bytes, read_stream

    if file == "-":
        return read_stream(sys.stdin.buffer, "pasted"), "pasted"
    return read_bytes(Path(file)), file


def _print(text: str, warnings: list[Diagnostic]) -> None:
    # As bytes, so that a file made with `>` is UTF-8 whatever the console's code page.
    click.echo(text.encode())
    for warning in warnings[:_SHOWN_WARNINGS]:
        click.echo(str(warning), err=True)
    if len(warnings) > _SHOWN_WARNINGS:
        click.echo(f"There are {len(warnings) - _SHOWN_WARNINGS} more warnings.", err=True)
