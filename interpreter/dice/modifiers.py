"""What follows `NdM`: rerolls, explosions, keeping and dropping, counted successes."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .arithmetic import COMPARISONS
from .errors import DiceError

MOST_EXPLOSIONS = 9
LONGEST_MODIFIERS = 60

# In `2d6>1d8` the 1 starts the next dice, so it is no threshold.
_THRESHOLD = r"(?:[<>]=?|=)-?[0-9]+(?![0-9]|\.[0-9]|d[0-9Ff%(])"
_CONDITION = rf"(?:{_THRESHOLD}|[0-9]+)"
_STRICT = rf"(?:k[hl]?|d[hl])[0-9]*|(?:ro?|cs){_CONDITION}|!(?!=){_CONDITION}?|{_THRESHOLD}"
# Other rollers' spellings. An `x` that can multiply is not one. `grammar/dice.lark` has them too.
_BORROWED = (
    r"d[0-9]+|d(?![hlFf%(0-9])"
    r"|(?:r[or]?|cs)(?:(?:[<>]=?|=)-?)?[0-9]+(?![0-9])|r[or]?(?![or0-9<>]|=(?!=))"
    r"|x(?:[<>]=?-?|=)[0-9]+(?![0-9])|x[0-9]+(?=k|d[hl]|r|cs)"
    r"|x(?![<>]|=(?!=)|[ ]*(?:[-−–0-9(]|d[0-9Ff%(]))"
)
STRICT_MODIFIERS = rf"(?:{_STRICT})*"
"""The spellings that a compiled rulebook may hold. Only these make a word such as `d6r1` dice, not a name."""
# The group is atomic, because some modifiers match in two ways, and a failure would try every mix of them.
MODIFIERS = rf"(?:(?>{_STRICT}|{_BORROWED}))*"

_RUN = re.compile(MODIFIERS)
_ONE = re.compile(r"(k[hl]?|d[hl]?)([0-9]*)|(r[or]?|cs|!!?|x|)(?:([<>]=?|=|)(-?[0-9]+))?")
_USUAL_NAMES = {"k": "kh", "d": "dl", "rr": "r", "!!": "!", "x": "!"}
MODIFIERS_HINT = "Modifiers look like `kh3`, `dl1`, `r1`, `ro<3`, `!` and `cs>=5`."


@dataclass(frozen=True)
class Condition:
    """A test of one die's value."""

    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return bool(COMPARISONS[self.sign](value, self.number))

    def __str__(self) -> str:
        if self.sign == "==":
            return str(self.number) if self.number >= 0 else f"={self.number}"
        return f"{self.sign}{self.number}"


@dataclass(frozen=True)
class Modifiers:
    """They apply in the order of these fields, whatever the order in which they were written."""

    rerolls: tuple[Condition, ...] = ()
    rerolls_once: bool = False
    explodes: bool = False
    explodes_on: Condition | None = None
    selections: tuple[tuple[str, int], ...] = ()
    success: Condition | None = None
    # Whether the explosion is spelt `!!`. A pool keeps that only where `!` would mean something else.
    compounds: bool = False
    # Whether each explosion adds a die to the pool, not a number to its die. The pool's faces decide.
    counts_extra_dice: bool = False

    def is_rerolled(self, value: int) -> bool:
        return any(condition.holds(value) for condition in self.rerolls)

    def can_stand(self, value: int) -> bool:
        return self.rerolls_once or not self.is_rerolled(value)

    def is_exploding(self, value: int, highest: int) -> bool:
        return self.explodes and (self.explodes_on.holds(value) if self.explodes_on else value == highest)

    def kept(self, count: int) -> range:
        """The ranks that count among `count` dice sorted from low to high."""
        ranks = range(count)
        for selection, number in self.selections:
            others = max(0, len(ranks) - number)
            cuts = {"kh": (others, None), "kl": (0, number), "dh": (0, others), "dl": (number, None)}
            ranks = ranks[slice(*cuts[selection])]
        return ranks

    def __str__(self) -> str:
        parts = [f"{'ro' if self.rerolls_once else 'r'}{condition}" for condition in self.rerolls]
        if self.explodes:
            parts.append(f"{'!!' if self.compounds else '!'}{self.explodes_on or ''}")
        parts += [f"{selection}{number}" for selection, number in self.selections]
        if self.success:
            parts.append(f"cs{self.success}")
        return "".join(parts)


NO_MODIFIERS = Modifiers()


@lru_cache(maxsize=256)
def read_modifiers(text: str) -> tuple[Modifiers, bool]:
    """The modifiers in `text`, and whether they count successes without saying `cs`."""
    if len(text) > LONGEST_MODIFIERS:
        raise DiceError(f"A die's modifiers take at most {LONGEST_MODIFIERS} characters.", MODIFIERS_HINT)
    if not _RUN.fullmatch(text):
        raise DiceError(f"`{text}` is not a modifier of dice.", MODIFIERS_HINT)
    selections = []
    conditions: dict[str, list[Condition | None]] = {"r": [], "ro": [], "!": [], "cs": [], "": []}
    for selection, size, name, sign, number in _ONE.findall(text):
        if selection:
            selections.append((_USUAL_NAMES.get(selection, selection), int(size or 1)))
        elif name or number:
            if name.startswith("r"):
                number = number or "1"
            condition = Condition("==" if sign in ("", "=") else sign, int(number)) if number else None
            conditions[_USUAL_NAMES.get(name, name)].append(condition)
    explosions, successes = conditions["!"], conditions["cs"] + conditions[""]
    if conditions["r"] and conditions["ro"]:
        raise DiceError(f"`{text}` mixes two kinds of reroll.", "Use either `r` or `ro`.")
    if len(explosions) > 1:
        raise DiceError(f"`{text}` explodes twice.", "To explode on several faces, write `!>=5`.")
    if len(successes) > 1:
        raise DiceError(
            f"`{text}` counts successes twice.", "To compare the count, put spaces round the sign."
        )
    modifiers = Modifiers(
        rerolls=tuple(filter(None, conditions["r"] + conditions["ro"])),
        rerolls_once=bool(conditions["ro"]),
        explodes=bool(explosions),
        explodes_on=explosions[0] if explosions else None,
        selections=tuple(selections),
        success=successes[0] if successes else None,
        compounds="!!" in text,
    )
    return (modifiers if text else NO_MODIFIERS), bool(conditions[""])


def strictly_spelt(text: str) -> str:
    """The same modifiers, with none of the spellings that are borrowed from other rollers."""
    return text if re.fullmatch(STRICT_MODIFIERS, text) else str(read_modifiers(text)[0])


def may_count_extra_dice(text: str) -> bool:
    """Whether these modifiers count extra dice, on a die with the faces for it."""
    modifiers, _ = read_modifiers(text)
    return modifiers.explodes and modifiers.success is not None and not modifiers.compounds
