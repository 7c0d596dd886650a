"""The odds that hover shows. They need no game, so they are there while other rules have errors."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from ..compiler.checks.tables import constant_dice
from ..compiler.core.symbols import Die, Table
from ..compiler.core.unit import Unit
from ..dice import Dice, constant, distribution
from ..presentation.wording import totals_in_words

_MOST_TOTALS = 40


def _aligned(rows: Sequence[tuple[str, ...]]) -> list[str]:
    """To the right, but for the last column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]).rstrip() for row in rows]


def _percent(chance: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text


def _exact(chance: Fraction) -> str:
    return str(chance) if chance.denominator < 10**9 else ""


def odds_of_dice(dice: Dice) -> list[str]:
    chances = distribution(dice)
    mean = sum(total * float(chance) for total, chance in chances.items())
    title = f"{dice}: from {min(chances)} to {max(chances)}, mean {round(mean, 2) + 0.0:.12g}"
    if len(chances) > _MOST_TOTALS:
        return [title, f"`arbitre odds` lists its {len(chances):,} totals."]
    rows, left = [("total", "exact", "chance", "at least", "")], Fraction(1)
    for total, chance in sorted(chances.items()):
        rows.append((str(total), _exact(chance), _percent(chance), _percent(left), ""))
        left -= chance
    return [title, *_aligned(rows)]


def odds_of_die(die: Die, unit: Unit) -> list[str]:
    faces = die.entry.faces
    names = Counter(
        str(face.value) if face.op == "const" else unit.rulebook.constants[face.ref].name for face in faces
    )
    chances = [(name, Fraction(count, len(faces))) for name, count in names.items()]
    rows = [(name, _exact(it), _percent(it), "") for name, it in chances]
    return _aligned(rows[:_MOST_TOTALS]) + ["…"] * (len(rows) > _MOST_TOTALS)


def _row_chances(table: Table, dice: Dice) -> dict[int, Fraction]:
    """By the index of each row's thing."""
    rows = table.entry.rows
    spans = [(low, high, row.thing) for row in rows for low, high in row.ranges]
    chances = {row.thing: Fraction(0) for row in rows}
    for total, chance in distribution(dice).items() if spans else ():
        gap, _, thing = min((max(low - total, total - high, 0), low, thing) for low, high, thing in spans)
        if gap == 0 or table.entry.nearest:
            chances[thing] += chance
    return chances


def odds_of_rows(table: Table, unit: Unit, only: int | None = None) -> list[str]:
    """With each of the table's dice. `only` is the index of one row's thing."""
    lines = []
    for code in table.entry.dice:
        written = constant_dice(code, unit)
        dice = constant(written) if isinstance(written, int) else written
        chances = _row_chances(table, dice)
        rows = [
            (
                totals_in_words(row.spans),
                _exact(chances[row.thing]),
                _percent(chances[row.thing]),
                " ".join(str(unit.things[row.thing].entry.label).split()),
            )
            for row in table.entry.rows
            if only in (None, row.thing)
        ]
        lines += [
            f"{table.name} on {dice}{', with no modifier' * table.entry.modifiers}:",
            *_aligned(rows),
        ]
    return lines
