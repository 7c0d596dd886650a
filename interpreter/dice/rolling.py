"""Rolls dice, as a pure function of the draws."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from .arithmetic import BINARY, UNARY
from .modifiers import MOST_EXPLOSIONS, Modifiers
from .trees import D66, Constant, Dice, Die, Operation, Pool, highest_worth, worth

Draw = Callable[[Sequence[Any]], int]

# After so many, one draw among the faces that stand ends a reroll, with the same odds.
MOST_REDRAWS = 9

_D6 = range(1, 7)


def roll(dice: Dice, draw: Draw) -> tuple[int, tuple[Any, ...]]:
    """The total, and the face of every draw in order, with those that were dropped or rerolled.

    `draw` gets one die's faces and returns an index. Dice go left to right, a count before its sides and
    those before their pool; each die is rerolled and exploded before the next. A d66 is two d6, tens first.
    """
    shown: list[Hashable] = []
    return _total(dice, draw, shown), tuple(shown)


def _total(dice: Dice, draw: Draw, shown: list[Hashable]) -> int:
    if type(dice) is Pool:
        count, faces = dice.count, dice.faces
        if not dice.is_plain or type(faces) is not range or type(count) is not int:
            return _pool_total(dice, draw, shown)
        total = 0
        for _ in range(count):
            face = faces[draw(faces)]
            shown.append(face)
            total += face
        return total
    if type(dice) is Operation:
        operands = dice.operands
        total = _total(operands[0], draw, shown)
        if len(operands) == 1:
            return UNARY[dice.op](total)
        apply = BINARY[dice.op]
        for operand in operands[1:]:
            total = apply(total, operand.value if type(operand) is Constant else _total(operand, draw, shown))
        return total
    if type(dice) is Constant:
        return dice.value
    assert isinstance(dice, Die)
    return _throw(dice.faces, draw, shown)


def _pool_total(pool: Pool, draw: Draw, shown: list[Hashable]) -> int:
    modifiers = pool.modifiers
    count = pool.count if isinstance(pool.count, int) else _total(pool.count, draw, shown)
    faces = range(1, _total(pool.rolled_sides, draw, shown) + 1) if pool.rolled_sides else pool.faces
    highest = highest_worth(faces) if modifiers.explodes else 0
    values = []
    for _ in range(count):
        throws = []
        for _ in range(1 + MOST_EXPLOSIONS):
            last = _settle(faces, modifiers, draw, shown) if modifiers.rerolls else _throw(faces, draw, shown)
            throws.append(last)
            if not modifiers.is_exploding(last, highest):
                break
        values += throws if modifiers.counts_extra_dice else [sum(throws)]
    if modifiers.selections:
        kept = modifiers.kept(len(values))
        values = sorted(values)[kept.start : kept.stop]
    return sum(map(modifiers.success.holds, values) if modifiers.success else values)


def _settle(faces: Sequence[Hashable], modifiers: Modifiers, draw: Draw, shown: list[Hashable]) -> int:
    for _ in range(1 + MOST_REDRAWS):
        value = _throw(faces, draw, shown)
        if not modifiers.is_rerolled(value):
            return value
        if modifiers.rerolls_once:
            return _throw(faces, draw, shown)
    return _throw(_standing_faces(faces, modifiers), draw, shown)


@lru_cache(maxsize=16)
def _standing_faces(faces: Sequence[Hashable], modifiers: Modifiers) -> Sequence[Hashable]:
    return tuple(face for face in faces if modifiers.can_stand(worth(face)))


def _throw(faces: Sequence[Hashable], draw: Draw, shown: list[Hashable]) -> int:
    if faces is D66:
        return 10 * _throw(_D6, draw, shown) + _throw(_D6, draw, shown)
    face = faces[draw(faces)]
    shown.append(face)
    return worth(face)


def is_plain_sum(dice: Dice) -> bool:
    """Whether all the dice can be thrown at once, with equal dice read in any order.

    That rules out rerolls, explosions, rolled counts and sides, `d66`, and `1d6-1d6`, but not `4d6kh3`.
    """
    places: dict[tuple[Hashable, ...] | range, Hashable] = {}
    for one, place in _placed(dice, (), 1):
        if isinstance(one, Pool):
            draws_vary = one.modifiers.rerolls or one.modifiers.explodes or isinstance(one.count, Dice)
            if draws_vary or one.rolled_sides or one.faces is D66:
                return False
        faces = one.faces if isinstance(one.faces, range) else tuple(one.faces)
        if places.setdefault(faces, place) != place:
            return False
    return True


def _placed(dice: Dice, sum_at: Hashable, sign: int) -> Iterator[tuple[Pool | Die, Hashable]]:
    """Each pool with its place: dice in one place are added with one sign in one sum, so they can swap."""
    if isinstance(dice, Die | Pool):
        is_added = isinstance(dice, Die) or dice.is_plain
        yield dice, (sum_at, sign) if is_added else object()
    elif isinstance(dice, Operation):
        signs = {"+": (sign, sign), "-": (sign, -sign), "neg": (-sign,)}.get(dice.op)
        for index, operand in enumerate(dice.operands):
            yield from _placed(operand, sum_at, signs[index]) if signs else _placed(operand, object(), 1)
