"""`list`, `todo` and `schema`."""

import json

import click

from ..diagnostics import ArbitreError, did_you_mean
from ..playing.records import record_schema
from ..sources.finding import MANIFEST, bundled_folder, bundled_names
from ..sources.manifest import read_manifest
from .shared import format_option, loaded, plural, print_json, say


@click.command("list")
@format_option
def list_(output: str) -> None:
    """List the rulebooks that come with arbitre."""
    books = []
    for name in bundled_names():
        manifest = read_manifest(bundled_folder() / name / MANIFEST)
        least, most = manifest.players or (2, 2)
        described = {key: manifest.plain(key, "").strip() for key in ("title", "description")}
        books.append({"name": name, **described, "players": [least, most]})
        if output == "text":
            players = f"{least}-{most}" if least < most else least
            say(f"{name:<20}{described['title']} ({players} players). {described['description']}")
    if output == "json":
        print_json({"rulebooks": books})


@click.command()
@click.argument("book")
@click.option(
    "--max", "most", type=click.IntRange(0), metavar="N", help="Fail if more than N points are left open."
)
@format_option
def todo(book: str, most: int | None, output: str) -> None:
    """List what a rulebook leaves open (todo) and what its authors made up (house)."""
    rulebook = loaded(book, output).rulebook
    notes = {}
    for section, listed in (("todo", rulebook.todo), ("house", rulebook.house)):
        placed = sorted({(*rulebook.line_at(note.at)[:2], note.name, note.text) for note in listed})
        notes[section] = [
            {"name": name, "text": text, "file": file, "line": line} for file, line, name, text in placed
        ]
    if output == "json":
        print_json(notes)
    else:
        for section, heading in (("todo", "Left open"), ("house", "House rules")):
            say(f"{heading} ({section}): {len(notes[section])}")
            for note in notes[section]:
                say(f"  {note['file']}:{note['line']}  {note['name']}\n      {note['text']}")
    if most is not None and len(notes["todo"]) > most:
        raise ArbitreError(
            f"{book} leaves {plural(len(notes['todo']), 'point')} open, and --max allows {most}."
        )


@click.command()
@click.argument("book")
@click.argument("kind")
@click.option("--format", type=click.Choice(["json"]), expose_value=False, hidden=True)
def schema(book: str, kind: str) -> None:
    """Print the JSON Schema that the things of a kind are held to."""
    rulebook = loaded(book).rulebook
    kinds = [entry.name for entry in rulebook.kinds]
    if kind not in kinds:
        hint = did_you_mean(kind, kinds, f"Its kinds are: {', '.join(kinds)}.")
        raise ArbitreError(f"{rulebook.title} has no kind `{kind}`. {hint}")
    click.echo(json.dumps(record_schema(rulebook, kinds.index(kind)), indent=2))
