"""`arbitre import`: tables and cards, from the files that people already keep."""

import json
import re
import sys
from pathlib import Path

import click

from ..diagnostics import Diagnostic, Source, Span
from ..sources.walking import readable_name

_SHOWN_WARNINGS = 10
_BUILT_IN_TYPES = re.compile(
    "Thing|Player|Effect|Row|Action|Purpose|int|real|bool|text|dice|point|shape|face"
)
# A comma between brackets belongs to the dice: max(1d8, 1d6).
_BETWEEN_DICE = re.compile(r",(?![^(]*\))")


def _checked_encoding(context: click.Context, option: click.Parameter, encoding: str | None) -> str | None:
    from ..sheets.decoding import is_encoding

    if encoding is not None and not is_encoding(encoding):
        raise click.BadParameter("This is not a known encoding. Write it like cp1250, latin-2 or shift_jis.")
    return encoding


_file = click.argument("file")
_sheet = click.option("--sheet", metavar="NAME", help="The sheet to read, in a workbook that has several.")
_table = click.option(
    "--table",
    "wanted",
    metavar="TITLE",
    help="The table to read, by title or number, in a file that has several.",
)
_encoding = click.option(
    "--encoding", metavar="NAME", callback=_checked_encoding, help="The file's encoding, such as cp1250."
)
_format = click.option("--format", "output", type=click.Choice(["text", "json"]), default="text")


@click.group("import")
def import_() -> None:
    """Turn a table or a list of cards into rules text."""


@import_.command()
@_file
@click.option("--dice", metavar="DICE", help="The dice that the table rolls, if the file does not say.")
@click.option("--label", metavar="TEXT", help="The table's title, from which its name is made.")
@_sheet
@_table
@click.option("--all", "every", is_flag=True, help="Take every table of the file, on all its sheets.")
@_encoding
@_format
def table(
    file: str,
    dice: str | None,
    label: str | None,
    sheet: str | None,
    wanted: str | None,
    every: bool,
    encoding: str | None,
    output: str,
) -> None:
    """Print the dice table in FILE as rules.

    FILE is CSV, XLSX, YAML, JSON, Markdown or pasted text; - is standard input.
    """
    from ..importing import read_table, read_tables
    from ..sheets.cells import raise_any
    from ..sheets.formats import Choices
    from .typed_dice import typed_dice

    if every and (wanted is not None or label is not None):
        raise click.UsageError("--table and --label are for one table, so they do not go with --all.")
    rolled = [] if dice is None else list(map(typed_dice, _BETWEEN_DICE.split(dice)))
    choices = Choices(sheet, wanted, encoding)
    if not every:
        one = read_table(*_contents(file), choices, dice=rolled, label=label)
        _print(json.dumps(one.to_json()) if output == "json" else one.rules_text(), one.warnings)
        return
    found = read_tables(*_contents(file), choices, dice=rolled)
    if output == "json":
        listed = [{"name": one.name, "label": one.label, **one.to_json()} for one in found.tables]
        _print(json.dumps({"tables": listed}), found.warnings)
    else:
        _print("\n\n".join(one.rules_text() for one in found.tables), found.warnings)
    raise_any(found.faults)


def _can_name_a_kind(kind: str) -> bool:
    from ..syntax import Faults, parse_declarations

    return (
        bool(parse_declarations(f"kind {kind}", lambda *at: Span(Source(""), *at), Faults()))
        and kind != "game"
    )


def _checked_kind(context: click.Context, option: click.Parameter, kind: str) -> str:
    from ..sheets import header_key, identifier

    if not kind.isidentifier() or identifier(kind) != header_key(kind):
        raise click.BadParameter("A kind's name is one word, such as Card or Spell.")
    if _BUILT_IN_TYPES.fullmatch(kind) or not _can_name_a_kind(kind):
        raise click.BadParameter("The language already uses this word. Take another, such as Card or Spell.")
    return kind


@import_.command()
@_file
@click.option("--kind", default="Card", metavar="NAME", callback=_checked_kind, help="The kind's name.")
@click.option(
    "--copies",
    metavar="COLUMN",
    help="The column that counts each card's copies, if its header does not tell.",
)
@_sheet
@_table
@_encoding
@_format
def cards(
    file: str,
    kind: str,
    copies: str | None,
    sheet: str | None,
    wanted: str | None,
    encoding: str | None,
    output: str,
) -> None:
    """Print a kind for the cards in FILE, and the manifest lines that load them.

    FILE is CSV, XLSX, YAML, JSON, Markdown or pasted text; - is standard input.
    """
    from ..importing import kind_text, read_cards
    from ..sheets.formats import Choices

    choices = Choices(sheet, wanted, encoding)
    warnings: list[Diagnostic] = []
    records = read_cards(*_contents(file), choices, warnings)
    if output == "json":
        plain = [{header: cell.plain for header, cell in record.cells.items()} for record in records]
        _print(json.dumps(plain), warnings)
    else:
        text, more = kind_text(
            records, kind, "cards.txt" if file == "-" else readable_name(Path(file).name), choices, copies
        )
        _print(text, more + warnings)


def _contents(file: str) -> tuple[bytes, str]:
    from ..sheets.decoding import read_bytes, read_stream

    if file == "-":
        return read_stream(sys.stdin.buffer, "pasted"), "pasted"
    return read_bytes(Path(file)), readable_name(file)


def _print(text: str, warnings: list[Diagnostic]) -> None:
    # As bytes, so that a file made with `>` is UTF-8 whatever the console's code page.
    click.echo(text.encode(errors="replace"))
    for warning in warnings[:_SHOWN_WARNINGS]:
        click.echo(str(warning), err=True)
    if len(warnings) > _SHOWN_WARNINGS:
        click.echo(f"There are {len(warnings) - _SHOWN_WARNINGS} more warnings.", err=True)
