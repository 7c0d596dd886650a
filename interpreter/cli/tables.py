"""`tables` and `roll`."""

import random
from fractions import Fraction
from itertools import islice
from typing import Any

import click

from ..compiled import entries
from ..playing import Book
from ..presentation.catalogue import row_chances
from ..presentation.wording import totals_in_words
from ..runtime.values import Table
from ..trials.dry_rolls import DryRoll, roll_dice, roll_table, table_named
from .shared import format_option, loaded, print_json, say, seed_option
from .typed_dice import typed_dice

MOST_ROLLS = 100_000
MOST_FACES = 2_000_000


def _described(book: Book, table: Table, entry: entries.Table) -> dict[str, Any]:
    chances = row_chances(book, table)
    rows = [
        {
            "spans": row.spans,
            "label": thing.label,
            "chance": "{}/{}".format(*chances[thing].as_integer_ratio()),
            "status": row.status,
        }
        for thing, row in zip(table.rows, entry.rows, strict=True)
    ]
    return {"name": table.key, "label": table.label, "dice": str(table.dice), "rows": rows}


def _print_table(table: dict[str, Any]) -> None:
    say(f"{table['label']} ({table['name']}), {table['dice']}")
    totals = [totals_in_words(row["spans"]) for row in table["rows"]]
    widths = max(map(len, totals), default=0), max((len(row["chance"]) for row in table["rows"]), default=0)
    for covered, row in zip(totals, table["rows"], strict=True):
        share = float(Fraction(row["chance"]))
        label = " ".join(row["label"].split())
        say(
            f"  {covered:>{widths[0]}}  {row['chance']:>{widths[1]}}  {share:>6.1%}  {row['status']:<5}  {label}"
        )
    say()


@click.command()
@click.argument("book")
@click.argument("names", metavar="[TABLE]...", nargs=-1)
@format_option
def tables(book: str, names: tuple[str, ...], output: str) -> None:
    """Show a rulebook's tables, with the exact chance of each row."""
    ready = loaded(book, output)
    wanted = [table_named(ready.program, name) for name in names]
    pairs = zip(ready.program.tables, ready.rulebook.tables, strict=True)
    described = [_described(ready, table, entry) for table, entry in pairs if not wanted or table in wanted]
    if output == "json":
        print_json({"tables": described})
    elif not described:
        say(f"{ready.title} has no tables.")
    else:
        for table in described:
            _print_table(table)


def _print_roll(rolled: DryRoll) -> None:
    faces = (
        f" ({', '.join(map(str, rolled.faces))})" if rolled.faces != [rolled.total] and rolled.faces else ""
    )
    say(f"{rolled.total}{faces}{f': {rolled.label}' if rolled.label is not None else ''}")
    for line in [*rolled.then, *["(the rest needs a game)"] * rolled.needs_a_game]:
        say(f"    {line}")


# Unknown options pass as words, so that `-1d4` is dice.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="DICE|TABLE", nargs=-1, required=True)
@click.option("--book", metavar="BOOK", help="The rulebook whose table to roll.")
@seed_option
@click.option(
    "--plus", type=click.IntRange(-(10**9), 10**9), default=0, metavar="N", help="Add this to each total."
)
@click.option("--times", type=click.IntRange(1, MOST_ROLLS), default=1)
@format_option
def roll(
    words: tuple[str, ...], book: str | None, seed: int | None, plus: int, times: int, output: str
) -> None:
    """Roll dice such as 2d6+1, or a rulebook's table and the tables that it sends to."""
    for word in words:
        if word.startswith("--") and word[2:4].isalpha():
            raise click.NoSuchOption(word.partition("=")[0])
    text, seed = " ".join(words), random.getrandbits(32) if seed is None else seed
    rolls = (
        roll_table(loaded(book, output), text, plus, seed)
        if book
        else roll_dice(typed_dice(text), plus, seed)
    )
    made = [next(rolls)]
    if len(made[0].faces) * times > MOST_FACES:
        raise click.UsageError(f"That is more than {MOST_FACES:,} dice in all. Lower --times.")
    made += islice(rolls, times - 1)
    if output == "json":
        print_json({"rolls": [rolled._asdict() for rolled in made]})
    else:
        for rolled in made:
            _print_roll(rolled)
