"""Dice that can be rolled, but that may not be what their writer meant."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .building import largest_faces
from .errors import DiceError
from .modifiers import STRICT_MODIFIERS
from .parsing import parse
from .trees import Dice, Operation, Pool, highest_worth, worth

_TIMES_AFTER_DICE = re.compile(
    rf"(?P<dice>(?:[0-9]{{0,9}}|\([^()]{{1,40}}\))d(?P<sides>[0-9]{{1,9}}|%){STRICT_MODIFIERS})x"
    r"(?:(?P<face>[0-9]{1,9})(?![0-9kdrc]| *d)|(?= *[-−–]))"
)


def _pools(dice: Dice | int | str) -> Iterator[Pool]:
    if isinstance(dice, Pool):
        yield dice
        yield from _pools(dice.count)
        yield from _pools(dice.sides)
    elif isinstance(dice, Operation):
        for operand in dice.operands:
            yield from _pools(operand)


def counts_extra_dice(dice: Dice) -> bool:
    return any(pool.modifiers.counts_extra_dice for pool in _pools(dice))


def idle_explosion(dice: Dice) -> DiceError | None:
    """The complaint about dice that say that they explode, when no face of theirs can."""
    for pool in _pools(dice):
        modifiers, test = pool.modifiers, pool.modifiers.explodes_on
        # With rolled sides, another face is the highest on each die.
        if not modifiers.explodes or (pool.rolled_sides and not test):
            continue
        faces = largest_faces(pool)
        highest = highest_worth(faces)
        exploding = [value for value in map(worth, faces) if modifiers.is_exploding(value, highest)]
        if any(map(modifiers.can_stand, exploding)):
            continue
        if exploding or not test:
            hint = "Each face that would explode is rerolled first. Change the reroll, or remove the `!`."
        else:
            meant = replace(modifiers, explodes_on=None, compounds=True)
            hint = (
                f"To compare the total, write `{replace(pool, modifiers=meant)} {test.sign} {test.number}`."
            )
            if not modifiers.success:
                counting = replace(pool, modifiers=replace(meant, success=test))
                hint = f"To count the dice that reach it by exploding, write `{counting}`. {hint}"
        return DiceError(f"No face of `{pool}` can explode.", hint)
    return None


def parse_meant(text: str) -> Dice:
    """`parse`, for dice that somebody has just typed, and so can still correct."""
    dice = parse(text)
    if complaint := idle_explosion(dice):
        raise complaint
    return dice


def times_or_explosion(text: str) -> tuple[str, str] | None:
    """A message and a hint, if `text` multiplies with an `x` that Foundry would read as an explosion."""
    for found in _TIMES_AFTER_DICE.finditer(text.lower()):
        dice, face = found["dice"], found["face"] or ""
        sides = 100 if found["sides"] in ("%", "00") else int(found["sides"])
        if "!" not in dice and (not face or 1 <= int(face) <= sides):
            return (
                f"The `x` of `{found[0]}` multiplies here, but in Foundry it makes the dice explode.",
                f"To explode, write `{dice}!{face}`. To multiply, write `*` for the `x`.",
            )
    return None
