"""Dice as immutable trees, and their canonical text. `building` makes and checks them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from .arithmetic import COMPARISONS, ROUNDINGS
from .errors import DiceError
from .modifiers import NO_MODIFIERS, Modifiers

D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
_FUDGE = range(-1, 2)

_COMPARISON, _SUM, _PRODUCT, _SIGNED, _ATOM = range(5)
_BINDINGS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "neg": _SIGNED}
_BINDINGS |= dict.fromkeys(COMPARISONS, _COMPARISON)


class Dice:
    """Something to roll for a whole number."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Dice {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Constant(Dice):
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True, repr=False)
class Die(Dice):
    """One custom die. A face that is not a whole number is a symbol, worth 0."""

    name: str
    faces: tuple[Hashable, ...]

    def __post_init__(self) -> None:
        if not self.faces:
            raise DiceError(f"The die `{self.name}` has no face.", "Give it at least one.")

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, repr=False)
class Pool(Dice):
    """Equal dice rolled together. `sides` is a number, "F", a custom die, or dice to roll for the number."""

    count: int | Dice
    sides: int | str | Dice
    modifiers: Modifiers = NO_MODIFIERS
    # One die's faces; none when the sides are rolled for.
    faces: Sequence[Hashable] = field(init=False, compare=False)
    # A known number of known dice, added as they fall.
    is_plain: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        faces: Sequence[Hashable] = ()
        if isinstance(self.sides, int):
            faces = D66 if self.sides == 66 else range(1, self.sides + 1)
        elif isinstance(self.sides, str):
            faces = _FUDGE
        elif isinstance(self.sides, Die):
            faces = self.sides.faces
        is_plain = isinstance(self.count, int) and bool(faces) and self.modifiers == NO_MODIFIERS
        object.__setattr__(self, "faces", faces)
        object.__setattr__(self, "is_plain", is_plain and self.sides != 66)

    def __reduce__(self) -> tuple[object, ...]:
        # A d66 is known by the identity of its faces, which a plain copy would lose.
        return Pool, (self.count, self.sides, self.modifiers)

    @property
    def rolled_sides(self) -> Dice | None:
        return self.sides if isinstance(self.sides, Dice) and not self.faces else None

    def __str__(self) -> str:
        count, sides = (f"({part})" if isinstance(part, Dice) else part for part in (self.count, self.sides))
        return f"{'' if (count, sides) == (1, 66) else count}d{sides}{self.modifiers}"


@dataclass(frozen=True, slots=True, repr=False)
class Operation(Dice):
    """`floor`, `ceil` and `round` hold a dividend and a divisor, so every node's value is whole."""

    op: str
    operands: tuple[Dice, ...]

    def __str__(self) -> str:
        first, last = self.operands[0], self.operands[-1]
        if self.op in ROUNDINGS:
            return f"{self.op}({Operation('/', self.operands)})"
        if self.op not in _BINDINGS:
            return f"{self.op}({', '.join(map(str, self.operands))})"
        if self.op == "neg":
            return f"-{_text(first, _ATOM)}"
        if self.op in COMPARISONS:
            return f"{_text(first, _SUM)} {self.op} {_text(last, _SUM)}"
        binding = _BINDINGS[self.op]
        return f"{_text(first, binding)}{self.op}{_text(last, binding + 1)}"


def _text(dice: Dice, least_binding: int) -> str:
    binding = _BINDINGS.get(dice.op, _ATOM) if isinstance(dice, Operation) else _ATOM
    return str(dice) if binding >= least_binding else f"({dice})"


def added_even_dice(op: str, dice: Dice) -> tuple[int, range] | None:
    """The count and faces to add, when `op dice` adds or takes away plain dice with consecutive faces."""
    if op not in ("+", "-") or not isinstance(dice, Pool) or not dice.is_plain:
        return None
    if not isinstance(dice.faces, range) or not isinstance(dice.count, int):
        return None
    return dice.count, dice.faces if op == "+" else range(-dice.faces[-1], 1 - dice.faces[0])


def worth(face: Hashable) -> int:
    return face if isinstance(face, int) else 0


def highest_worth(faces: Sequence[Hashable]) -> int:
    return faces[-1] if isinstance(faces, range) else max(map(worth, faces))


def lowest_worth(faces: Sequence[Hashable]) -> int:
    return faces[0] if isinstance(faces, range) else min(map(worth, faces))
