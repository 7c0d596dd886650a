"""`arbitre odds`: the exact chance of each total of some dice."""

import json
from collections.abc import Iterator
from fractions import Fraction
from math import lcm

import click

from ..dice import Dice, distribution
from .typed_dice import typed_dice

_LONGEST_BAR = 30
_LONG_DENOMINATOR = 10**12


# Unknown options pass as words, so that `-1d4` is dice. A short `-h` would match inside `-2d6kh1`.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="DICE", nargs=-1, required=True)
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json"]),
    default="text",
    help="A histogram, or JSON with every fraction in full.",
)
def odds(words: tuple[str, ...], output: str) -> None:
    """Show the exact chance of each total of DICE, such as 2d6+1 or 4d6kh3.

    Put quotes round dice that hold any of ( ) < > * or !, which the shell would take for its own.
    """
    for word in words:
        if word.startswith("--") and word[2:4].isalpha():
            raise click.NoSuchOption(word.partition("=")[0], possibilities=["--format"])
    dice = typed_dice(" ".join(words))
    chances = distribution(dice)
    # Whole numbers over one denominator: adding thousands of long fractions would reduce each sum.
    whole = lcm(*{chance.denominator for chance in chances.values()})
    ways = {total: chance.numerator * (whole // chance.denominator) for total, chance in chances.items()}
    mean = Fraction(sum(total * number for total, number in ways.items()), whole)
    if output == "json":
        written = {str(total): _exact(chance) for total, chance in chances.items()}
        click.echo(json.dumps({"distribution": written, "mean": _exact(mean)}))
    else:
        click.echo("\n".join([_title(dice, chances, mean), "", *_histogram(chances, ways, whole)]))


def _title(dice: Dice, chances: dict[int, Fraction], mean: Fraction) -> str:
    written = _decimal(mean).rstrip("0").rstrip(".")
    if (100 * mean).denominator != 1:
        written = f"about {written}" + (f" ({_exact(mean)})" if _is_short(mean) else "")
    return f"{dice}: from {min(chances)} to {max(chances)}, mean {written}"


def _histogram(chances: dict[int, Fraction], ways: dict[int, int], whole: int) -> Iterator[str]:
    shows_exact = all(map(_is_short, chances.values()))
    rows = [["total", "exact", "chance", "at least", "at most"]]
    bars, below, tallest = [""], 0, max(ways.values())
    for total, number in ways.items():
        shares = (_percent(part, whole) for part in (number, whole - below, below + number))
        rows.append([str(total), _exact(chances[total]) if shows_exact else "", *shares])
        bars.append("#" * ((2 * _LONGEST_BAR * number + tallest) // (2 * tallest)))
        below += number
    if not shows_exact:
        rows = [[row[0], *row[2:]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, bar in zip(rows, bars, strict=True):
        yield "  ".join([*map(str.rjust, row, widths), bar]).rstrip()
    if not shows_exact:
        yield "\nThe exact fractions are too long for this table. `--format json` gives them."


def _percent(part: int, whole: int) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    hundredths = (20_000 * part + whole) // (2 * whole)
    if hundredths == 0:
        return "<0.01%"
    if hundredths == 10_000 and part < whole:
        return ">99.99%"
    return f"{hundredths // 100}.{hundredths % 100:02}%"


def _decimal(number: Fraction) -> str:
    hundredths = int(100 * abs(number) + Fraction(1, 2))
    return f"{'-' if number < 0 and hundredths else ''}{hundredths // 100}.{hundredths % 100:02}"


def _is_short(number: Fraction) -> bool:
    return number.denominator < _LONG_DENOMINATOR


def _exact(number: Fraction) -> str:
    return f"{number.numerator}/{number.denominator}"
