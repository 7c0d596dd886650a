"""Makes dice, and refuses those that are impossible or too large. Whatever it makes can be rolled."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache

from .arithmetic import BINARY, DIVISIONS, ROUNDINGS, UNARY
from .errors import DiceError
from .extent import extent
from .modifiers import Modifiers, read_modifiers
from .reach import can_total, highest_total, lowest_total
from .trees import Constant, Dice, Die, Operation, Pool, highest_worth, worth

MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_SIDES_WITH_MODIFIERS = 10_000
MOST_PARTS = 500
DEEPEST = 100
LARGEST_TOTAL = 2**63 - 1


def constant(value: int) -> Dice:
    if abs(value) > LARGEST_TOTAL:
        raise DiceError("This number is too large.", f"The limit is {LARGEST_TOTAL:,}.")
    return Constant(int(value))


@lru_cache(maxsize=4096)
def pool(
    count: int | Dice, sides: int | Dice | str, modifiers: str = "", always_compounds: bool = False
) -> Dice:
    """`count` dice of `sides`: a number, "F", "%", a custom die, or dice to roll for the number.

    With `always_compounds`, `!` means `!!`, as in a compiled rulebook without the feature `extra-dice`.
    """
    if isinstance(count, Constant):
        count = count.value
    if isinstance(sides, Constant):
        sides = sides.value
    elif isinstance(sides, str):
        if sides not in ("F", "f", "%"):
            raise DiceError(f"`d{sides}` is not a die.", "After `d` comes a number, `F` or `%`.")
        sides = 100 if sides == "%" else "F"
    if isinstance(sides, Die) and count == 1 and not modifiers:
        return _within_limits(sides)
    _check_count(count)
    if not isinstance(sides, str):
        _check_sides(sides, MOST_SIDES_WITH_MODIFIERS if modifiers else MOST_SIDES)
    read, counts_without_cs = read_modifiers(modifiers)
    made = Pool(count, sides, read)
    if read.rerolls or read.explodes:
        # What ends on the smallest die ends on all the others.
        _check_ending(
            made, range(1, lowest_total(made.rolled_sides) + 1) if made.rolled_sides else made.faces
        )
    if read.explodes:
        made = Pool(count, sides, _with_explosion_settled(made, always_compounds))
    if counts_without_cs:
        _check_counting_is_meant(made)
    if isinstance(count, int) and not read.kept(count) and re.search("d(?![hl])", modifiers):
        raise DiceError(
            f"A second `d` drops the lowest dice, and `{made}` has none left.",
            "Drop fewer, as in `4d6d1`. To roll for the number of dice, write `(1d4)d6`.",
        )
    return _within_limits(made)


def largest_faces(made: Pool) -> Sequence[Hashable]:
    return range(1, highest_total(made.rolled_sides) + 1) if made.rolled_sides else made.faces


def _with_explosion_settled(made: Pool, always_compounds: bool) -> Modifiers:
    """`!` and `!!` differ only in a count that one face can pass, on dice that can explode."""
    modifiers = made.modifiers
    if modifiers.success and not always_compounds:
        faces = largest_faces(made)
        highest, values = highest_worth(faces), list(filter(modifiers.can_stand, map(worth, faces)))
        can_explode = any(modifiers.is_exploding(value, highest) for value in values)
        if (can_explode or made.rolled_sides) and any(map(modifiers.success.holds, values)):
            return replace(modifiers, counts_extra_dice=not modifiers.compounds)
    return replace(modifiers, compounds=False)


@lru_cache(maxsize=4096)
def combine(op: str, *operands: Dice) -> Dice:
    """`op` is one of + - * / neg abs min max floor ceil round < <= > >= == !=. A comparison gives 1 or 0."""
    _check_operands(op, len(operands))
    first, last = operands[0], operands[-1]
    if op in ROUNDINGS:
        return Operation(op, first.operands) if isinstance(first, Operation) and first.op == "/" else first
    if op == "neg" and isinstance(first, Constant):
        return Constant(-first.value)
    if op in ("+", "-") and isinstance(last, Constant) and last.value < 0:
        op, operands = "-" if op == "+" else "+", (first, Constant(-last.value))
    if op in DIVISIONS and extent(last).low <= 0 <= extent(last).high and can_total(last, 0):
        raise DiceError(f"Dividing by `{last}` can divide by zero.", "Use a divisor that is never 0.")
    return _within_limits(Operation(op, operands))


def _check_operands(op: str, number: int) -> None:
    if op in ("min", "max"):
        if number < 2:
            keep = "kh1" if op == "max" else "kl1"
            raise DiceError(
                f"`{op}` needs two values or more.", f"To keep one die of 2d6, write `2d6{keep}`."
            )
    elif op in UNARY or op in ROUNDINGS:
        if number != 1:
            raise DiceError(f"`{op}` takes one value, not {number}.", f"Write `{op}(1d6/2)`, for example.")
    elif op not in BINARY:
        raise DiceError(f"`{op}` is not an operation on dice.")
    elif number != 2:
        raise DiceError(f"`{op}` takes two values, not {number}.")


def _check_count(count: int | Dice) -> None:
    bounds = extent(count)
    if bounds.high > MOST_DICE:
        raise _too_many_dice()
    if isinstance(count, int):
        if count < 0:
            raise DiceError("The number of dice is negative.", "Roll 0 dice or more.")
    elif bounds.low < 0 and lowest_total(count) < 0:
        raise DiceError(f"The number of dice, `{count}`, can be negative.", f"Write `max(0, {count})`.")


def _check_sides(sides: int | Dice, most: int) -> None:
    if (len(sides.faces) if isinstance(sides, Die) else extent(sides).high) > most:
        which = "A die" if most == MOST_SIDES else "A die with modifiers"
        raise DiceError(f"Too many sides. {which} has at most {most:,}.", "Use a smaller die.")
    if isinstance(sides, int):
        if sides < 1:
            raise DiceError("A die needs at least 1 side.", "The number after `d` is the number of sides.")
    elif not isinstance(sides, Die) and extent(sides).low < 1 and lowest_total(sides) < 1:
        raise DiceError(
            f"A die needs at least 1 side, and `{sides}` can be less.", f"Write `max(1, {sides})`."
        )


def _check_ending(made: Pool, faces: Sequence[Hashable]) -> None:
    standing = list(filter(made.modifiers.can_stand, map(worth, faces)))
    if not standing:
        raise DiceError(
            f"`{made}` rerolls every face, so it never ends.", "Leave a face alone, or reroll once with `ro`."
        )
    highest = highest_worth(faces)
    if all(made.modifiers.is_exploding(value, highest) for value in standing):
        raise DiceError(f"`{made}` explodes on every face, so it never ends.", "Leave a face that does not.")


def _check_counting_is_meant(made: Pool) -> None:
    """Whoever writes `2d6>=7` means the total, and would be told 0 every time."""
    success = made.modifiers.success
    assert success is not None
    if made.rolled_sides or made.modifiers.explodes:
        return
    verdicts = {success.holds(worth(face)) for face in made.faces}
    if len(verdicts) == 1:
        dice, test = str(made).removesuffix(f"cs{success}"), f"{success.sign} {success.number}"
        how_many = "all" if True in verdicts else "none"
        raise DiceError(
            f"With no spaces this counts the dice that show {test}, and {how_many} do.",
            f"To compare the total, write `{dice} {test}`. To count dice, write `{made}`.",
        )


def _within_limits(dice: Dice) -> Dice:
    bounds = extent(dice)
    if bounds.dice > MOST_DICE:
        raise _too_many_dice()
    if bounds.parts > MOST_PARTS or bounds.depth > DEEPEST:
        raise DiceError(
            f"These dice have too many parts: the limit is {MOST_PARTS}, chained or nested {DEEPEST} deep.",
            "Group equal dice: `3d6` for `1d6+1d6+1d6`.",
        )
    if max(bounds.high, -bounds.low) > LARGEST_TOTAL:
        raise DiceError("The total can grow too large.", f"The limit is {LARGEST_TOTAL:,}.")
    return dice


def _too_many_dice() -> DiceError:
    return DiceError(f"Too many dice. One roll has at most {MOST_DICE:,}.", "Roll fewer dice.")


@lru_cache(maxsize=4096)
def combined(operator: str, *operands: Dice | int) -> Dice:
    """`combine`, where an operand may be a number. With no operator, the one operand as dice."""
    terms = [constant(term) if isinstance(term, int) else term for term in operands]
    return combine(operator, *terms) if operator else terms[0]
