"""Finds the rows that sum a card list up.

Leaving out a real card is worse than keeping a total, so a row goes only if its caption and its figures both say so.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ..diagnostics import RulebookError
from .cells import Cell, Row
from .headers import naming_column
from .names import word_set, words_of
from .remarks import Remarks
from .values import looks_like_number, to_real

_TOTAL_WORDS = word_set(
    "total totals totaux totale totali totales totaal totalt subtotal subtotals "
    "gesamt gesamtsumme insgesamt zwischensumme razem celkem итого всего 合計 合计"
)
# A card may well be called so too.
_SUM_WORDS = word_set("sum sums somme summe suma soma somma")
_MEAN_WORDS = word_set("average avg mean moyenne moy durchschnitt promedio")
_COUNT_WORDS = word_set("count number nombre nb")
_CARD_WORDS = word_set("card cards carte cartes karten cartas copies exemplaires")
_FILLER_WORDS = word_set(
    "grand sub sous general generale generaux all of the to de des du d le la les en in a "
    "deck paquet pioche jeu game set print imprimer items objets tokens jetons tiles tuiles pieces"
)
_CAPTION_WORDS = _TOTAL_WORDS | _SUM_WORDS | _MEAN_WORDS | _COUNT_WORDS
_PLAIN_WORDS = _CAPTION_WORDS | _CARD_WORDS | _FILLER_WORDS


@dataclass
class _Sums:
    """The numbers of some cards, added up by column."""

    cards: int = 0
    sums: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    filled: dict[int, int] = field(default_factory=lambda: defaultdict(int))

    def add(self, row: Row) -> None:
        self.cards += 1
        for at, cell in enumerate(row.cells):
            self.filled[at] += bool(cell.value)
            self.sums[at] += _number(cell) or 0

    def add_up_to(self, at: int, cell: Cell) -> bool:
        number = _number(cell)
        return bool(cell.damage or cell.doubt) or (number is not None and math.isclose(number, self.sums[at]))

    def average(self, at: int, cell: Cell) -> bool:
        decimals = len(re.split("[.,]", cell.text + ".")[1])
        return abs((_number(cell) or 0) - self.sums[at] / max(self.filled[at], 1)) <= 0.51 * 0.1**decimals

    def are_fuller_than(self, row: Row) -> bool:
        """Whether the row leaves out something that every one of these cards has."""
        return any(count == self.cards and not row.text_at(at) for at, count in self.filled.items())


@dataclass
class _Suspect:
    row: Row
    # Its caption's words; none if it holds only numbers.
    words: set[str]
    figures: dict[int, Cell]
    has_more_text: bool


def is_total(text: str) -> bool:
    words = set(words_of(text))
    return bool(words & (_TOTAL_WORDS | _SUM_WORDS)) and words <= _PLAIN_WORDS


def total_rows(header: Row, body: list[Row], banners: Collection[Row], remarks: Remarks) -> Iterator[Row]:
    named = naming_column(header)
    rows = [row for row in body if row not in banners]
    suspects = {row: suspect for row in rows if (suspect := _suspect(row, named))}
    if not suspects:
        return
    # A caption may name a column, a section or a group: `Total cost`, `Total monsters`.
    texts = {cell.text for row in (header, *banners) for cell in row.filled}
    texts |= {cell.text for row in rows if row not in suspects for cell in row.filled if len(cell.text) < 20}
    texts -= {row.text_at(named) for row in rows}
    known = _PLAIN_WORDS | {word for text in texts for word in words_of(text)}
    above, section = _Sums(), _Sums()
    for row in body:
        if row in banners:
            section = _Sums()
            continue
        if suspect := suspects.get(row):
            groups = (
                [section, above]
                if row is not rows[0]
                else [_sums_of(it for it in rows if it not in suspects)]
            )
            groups = [group for group in groups if group.cards]
            if suspect.words <= known and any(
                _sums_up(suspect, it, is_last=row is rows[-1]) for it in groups
            ):
                section = _Sums()
                yield row
                continue
            _question(suspect, groups, remarks, is_plain=suspect.words <= known)
        above.add(row)
        section.add(row)


def _sums_of(rows: Iterator[Row]) -> _Sums:
    sums = _Sums()
    for row in rows:
        sums.add(row)
    return sums


def _number(cell: Cell) -> float | None:
    if len(cell.text) < 16 and cell.text.isdecimal():
        return int(cell.text)
    if looks_like_number(cell.text):
        with suppress(RulebookError):
            return to_real(cell)
    return None


def _suspect(row: Row, named: int) -> _Suspect | None:
    # The caption is in the name's column, or else that is empty. In a card's text, "Total defence" is none.
    name = row.text_at(named)
    if name and not looks_like_number(name) and _CAPTION_WORDS.isdisjoint(words_of(name[:100])):
        return None
    figures = {at: it for at, it in enumerate(row.cells) if looks_like_number(it.text) or it.damage}
    texts = [
        it.text
        for at, it in enumerate(row.cells)
        if at not in figures and not it.echoes and words_of(it.text)
    ]
    words = set(words_of((name if name in texts else texts[0])[:100])) if texts else set()
    if not figures or not (words & _CAPTION_WORDS if texts else not name):
        return None
    return _Suspect(row, words, figures, len(texts) > 1)


def _sums_up(suspect: _Suspect, group: _Sums, *, is_last: bool) -> bool:
    words, figures = suspect.words, suspect.figures
    right = [group.add_up_to(at, cell) for at, cell in figures.items()]
    is_bare = not suspect.has_more_text
    if words & _TOTAL_WORDS or (words & _COUNT_WORDS and words & _CARD_WORDS):
        # It may count the rows, or take an empty count of copies for one.
        counts = any(
            _number(cell) in (group.cards, group.sums[at] + group.cards - group.filled[at])
            for at, cell in figures.items()
        )
        is_set_off = len(words) > 1 or group.are_fuller_than(suspect.row)
        return all(right) or (any(right) and (is_last or is_set_off)) or (counts and is_set_off and is_bare)
    if words & _SUM_WORDS:
        return is_last and (any(right) if len(words) == 1 else all(right) and is_bare)
    if words & _MEAN_WORDS:
        return is_bare and group.cards > 1 and all(group.average(at, cell) for at, cell in figures.items())
    return (
        not words
        and all(right)
        and group.cards > 1
        and (len(right) > 1 or group.are_fuller_than(suspect.row))
    )


def _question(suspect: _Suspect, groups: list[_Sums], remarks: Remarks, *, is_plain: bool) -> None:
    if not suspect.words & _TOTAL_WORDS:
        return
    hint = (
        "If it is, remove it, or call it `Total` and correct its sums. If it is a card, fill its other cells."
    )
    doubt = suspect.row.diagnostic("doubtful-row", "is read as a card, but may be a row of totals", hint)
    matches = [(it, [it.add_up_to(at, cell) for at, cell in suspect.figures.items()]) for it in groups]
    is_likely = not suspect.has_more_text and any(
        group.cards > 1 and (is_plain or all(right)) and group.are_fuller_than(suspect.row)
        for group, right in matches
    )
    if is_likely or (is_plain and len(suspect.words) > 1 and not suspect.has_more_text):
        remarks.doubts.append(doubt)
    elif is_plain or any(any(right) for _, right in matches):
        remarks.note(doubt)
