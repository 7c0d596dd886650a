"""Reads dice as people type them."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from ..diagnostics import did_you_mean
from .building import combine, constant, pool
from .errors import DiceError
from .modifiers import MODIFIERS, MODIFIERS_HINT
from .trees import Dice

if TYPE_CHECKING:
    from lark import Lark, Token

LONGEST_TEXT = 10_000

_FUNCTIONS = ("min", "max", "abs", "floor", "ceil", "round")
_EXAMPLES = "Dice look like `2d6+1`, `4d6kh3` or `max(1d6, 1d8)`."
_LOOKALIKES = {
    **dict.fromkeys("−–—‐‑‒﹣", "-"),
    **dict.fromkeys("×✕✖⋅·∗", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    ";": ",",
    "⩽": "≤",
    "⩾": "≥",
}
_LONG_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", " ": ""})
# Most dice are one pool, and building the parser takes longer than finding their odds.
_LONE_POOL = re.compile(rf"([0-9]{{0,9}})d([0-9]{{1,9}}|[f%])({MODIFIERS})")


def parse(text: str) -> Dice:
    """Dice in any letter case, with spaces and typographic signs: `D6`, `2 d 6 + 1`, `1d4 × −2`."""
    return parse_compiled(text, always_compounds=False)


def parse_compiled(text: str, always_compounds: bool) -> Dice:
    """`parse`, where `always_compounds` is as for `pool`."""
    if len(text) > LONGEST_TEXT:
        raise DiceError(f"Dice are written in at most {LONGEST_TEXT:,} characters.", _EXAMPLES)
    plain = "".join(map(_plain_sign, text))
    try:
        if lone := _LONE_POOL.fullmatch(plain):
            return _at(0, pool, int(lone[1] or 1), _sides(lone[2]), lone[3], always_compounds)
        return _parse_fully(plain, always_compounds)
    except DiceError as error:
        raise DiceError(error.message, error.hint, error.column, text) from None


def _plain_sign(sign: str) -> str:
    """One sign for one, so that columns stay true."""
    if "！" <= sign <= "～":
        sign = unicodedata.normalize("NFKC", sign)
    if sign.isspace() or unicodedata.category(sign) == "Cf":
        return " "
    return _LOOKALIKES.get(sign, sign.lower()[0])


def _parse_fully(plain: str, always_compounds: bool) -> Dice:
    from lark import UnexpectedInput, UnexpectedToken

    try:
        dice: Any = _parser(always_compounds).parse(plain)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _unfinished(plain) if ended else _unexpected(plain, error.pos_in_stream or 0) from None
    assert isinstance(dice, Dice)
    return dice


@cache
def _parser(always_compounds: bool) -> "Lark":
    from importlib.resources import files

    from lark import Lark

    grammar = files("arbitre.grammar").joinpath("dice.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_Reductions(always_compounds))


class _Reductions:
    """One method per rule of the grammar. They run during the parse, so nesting costs no recursion."""

    def __init__(self, always_compounds: bool) -> None:
        self._always_compounds = always_compounds

    def number(self, parts: list["Token"]) -> Dice:
        return _at(parts[0].start_pos, constant, _whole(parts[0]))

    def negated(self, parts: list[Any]) -> Dice:
        return _at(parts[0].start_pos, combine, "neg", parts[1])

    def infix(self, parts: list[Any]) -> Dice:
        left, sign, right = parts
        op = {"x": "*", "=": "=="}.get(sign, sign.translate(_LONG_SIGNS))
        return _at(sign.start_pos, combine, op, left, right)

    def call(self, parts: list[Any]) -> Dice:
        return _at(parts[0].start_pos, combine, str(parts[0]), *parts[1:])

    def pool(self, parts: list[Any]) -> Dice:
        count, d, sides, *modifiers = parts
        sides = sides if isinstance(sides, Dice) else _sides(sides)
        written = "".join(modifiers).translate(_LONG_SIGNS)
        return _at(d.start_pos, pool, count or 1, sides, written, self._always_compounds)


def _at(column: int | None, build: Callable[..., Dice], *arguments: object) -> Dice:
    try:
        return build(*arguments)
    except DiceError as error:
        raise DiceError(error.message, error.hint, column) from None


def _whole(digits: str) -> int:
    # Twenty digits are past every limit already, and Python refuses to read thousands.
    return int(digits.lstrip("0")[:20] or 0)


def _sides(text: str) -> int | str:
    if text == "00":
        return "%"
    return _whole(text) if text.isdigit() else str(text)


def _unfinished(plain: str) -> DiceError:
    written = plain.rstrip()
    if not written:
        return DiceError("No dice are given.", _EXAMPLES, 0)
    if written.endswith("d"):
        return _no_sides(len(written))
    opened = []
    for column, sign in enumerate(written):
        if sign == "(":
            opened.append(column)
        elif sign == ")":
            opened.pop()
    if opened:
        return DiceError("This `(` is never closed.", "Add the missing `)`.", opened[-1])
    if written.endswith(_FUNCTIONS):
        return DiceError("A function needs its values in brackets.", _EXAMPLES, len(written))
    return DiceError(f"Something is missing after `{written[-1]}`.", _EXAMPLES, len(written))


def _unexpected(plain: str, column: int) -> DiceError:
    # The lexer may have taken a word's first letter for `d` or `x`: blame the whole word.
    for word in re.finditer(r"[^\W\d_]{3,}", plain):
        if word.start() <= column < word.end() and word[0] not in _FUNCTIONS:
            hint = did_you_mean(word[0], _FUNCTIONS, _EXAMPLES)
            return DiceError(f"`{word[0][:30]}` means nothing in dice.", hint, word.start())
    before, rest = plain[:column].rstrip(), plain[column:]
    if re.search(r"[0-9f%)]x$", before) and rest[0] in "o<>=≤≥":
        hint = "Dice explode with `!`: `1d6!`, or `1d6!>=5`. They cannot explode only once."
        return DiceError("This `x` neither multiplies nor explodes.", hint, len(before) - 1)
    if before.endswith("d") and not before.endswith(_FUNCTIONS):
        return _no_sides(column)
    if re.match(r"\.[0-9]", rest) or (re.match(r",[0-9]", rest) and before[-1:].isdigit()):
        return DiceError(
            "Dice use whole numbers, with no point or comma.", "For × 1.5, write `*3/2`.", column
        )
    if rest[0] == ")" and before.count("(") == before.count(")"):
        return DiceError("This `)` closes nothing.", "Remove it, or add the missing `(`.", column)
    if re.match(r"[0-9(]", rest) and re.search(r"[0-9)%]$", before):
        return DiceError("A sign is missing here.", "Join the parts with `+`, `-`, `*` or `/`.", column)
    follows_dice = rest[0].isalpha() and re.search(r"d *[0-9f%(]", before)
    hint = MODIFIERS_HINT if follows_dice else _EXAMPLES
    return DiceError(f"`{rest[0]}` is not expected here.", hint, column)


def _no_sides(column: int) -> DiceError:
    return DiceError(
        "The number of sides is missing after `d`.", "Write `d6`, `dF`, `d%` or `d(1d4)`.", column
    )
