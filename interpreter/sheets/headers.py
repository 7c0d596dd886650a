"""Finds a sheet's header under whatever titles and notes stand above it."""

import re
from collections import Counter
from dataclasses import replace

from .cells import Cell, Row
from .names import header_key, word_set, words_of
from .values import looks_like_number

NAME_HEADERS = ("label", "name", "nom", "libelle", "title", "titre", "card", "carte", "card_name")

_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_UNIT_WORDS = word_set(
    "unit units unite unites in en per par text texte string str int integer entier number nombre float real bool "
    "g kg lb lbs oz mm cm m km ft inch inches pouces s sec min h hours heures days jours turns tours rounds "
    "gp sp cp po pa pc gold or coins pieces eur usd pt pts points vp pv hp xp cases squares hexes "
    "cards cartes copies exemplaires pcs"
)
_DEEPEST_HEADER = 30
_TALLEST_HEADER = 3
_SAMPLE_ROWS = 50


def find_header(rows: list[Row]) -> int:
    top = rows[:_DEEPEST_HEADER]
    wide = [at for at, row in enumerate(top) if len(row.filled) > 1]
    if not wide:
        return next((at for at, row in enumerate(top) if _names_things(row)), 0)
    if len(top[0].filled) == 1 and _names_things(top[0]) and not any(map(_names_things, top[1:])):
        return 0
    header = wide[0]
    for at in wide[1:]:
        if _supersedes(rows[at], rows[header], rows[at - 1], rows[at + 1 : at + _SAMPLE_ROWS]):
            header = at
        elif len(rows[at].filled) >= len(rows[header].filled) > 2:
            break
    return header


def looks_like_a_card(row: Row, body: list[Row]) -> bool:
    """Whether the would-be header has numbers just where the rows below do: the real one is missing."""
    if not body or _names_things(row):
        return False
    numbers = [looks_like_number(cell.text) for cell in row.cells]
    return any(numbers) and numbers == [looks_like_number(body[0].text_at(at)) for at in range(len(numbers))]


def whole_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header, made into one row if it is written on several, and the rows below it."""
    start = find_header(rows)
    if start and _subdivides(rows[start], rows[start - 1], rows[start + 1 :]):
        start -= 1
    header, end = rows[start], start + 1
    while end < min(len(rows), start + _TALLEST_HEADER) and _subdivides(rows[end], header, rows[end + 1 :]):
        header, end = _joined(header, rows[end]), end + 1
    # A header that is repeated further down is repeated whole.
    return header, [row for row in rows[end:] if not any(map(row.repeats, rows[start:end]))]


def naming_column(header: Row) -> int:
    """Where the names probably are."""
    keys = [header_key(cell.text) for cell in header.cells]
    return next(
        (keys.index(key) for key in NAME_HEADERS if key in keys), header.cells.index(header.filled[0])
    )


def is_unit(text: str) -> bool:
    """`(kg)`, `gold`, `%`, or a mere dash."""
    return len(text) < 40 and (bool(_BRACKETED.fullmatch(text)) or _UNIT_WORDS.issuperset(words_of(text)))


def _own_text(row: Row, at: int) -> str:
    return row.text_at(at) and ("" if row.cells[at].echoes else row.text_at(at))


def _subdivides(lower: Row, upper: Row, body: list[Row]) -> bool:
    """Whether `lower` names the columns of a group, as `Attack` and `Defence` do under `Stats`."""
    if not body or len(upper.filled) < 2:
        return False
    own = [at for at in range(lower.extent) if _own_text(lower, at)]
    if all(upper.text_at(at) for at in own):
        return False
    # Columns may be numbered, as levels are, but only a merged cell shows that those numbers are no card's.
    is_merged = any(cell.breadth > 1 for cell in upper.cells)
    if any(looks_like_number(lower.text_at(at)) for at in own) and not is_merged:
        return False
    named = naming_column(upper)
    # The columns that hold values, and that only the upper row names.
    blanks = (at for at in range(upper.extent) if upper.text_at(at) and not _own_text(lower, at))
    unnamed = [at for at in blanks if any(row.text_at(at) for row in body[:_SAMPLE_ROWS])]
    if not _own_text(lower, named):
        return named in unnamed
    texts = [header_key(lower.text_at(at)) for at in own]
    is_grouped = len(set(texts)) < len(texts) or bool(unnamed)
    return (
        is_grouped and _names_things(lower) and not _names_things(upper) and lower.number == upper.number + 1
    )


def _joined(upper: Row, lower: Row) -> Row:
    """Each column goes by its lower name, after that of its group where it would be unclear alone."""
    counts = Counter(header_key(cell.text) for cell in (*upper.filled, *lower.filled) if not cell.echoes)
    cells: list[Cell] = []
    group = ""
    for at in range(max(upper.extent, lower.extent)):
        above, below = upper.text_at(at), _own_text(lower, at)
        stands_alone = bool(above) and (upper.text_at(at + 1) or not _own_text(lower, at + 1))
        group = above or (group if below else "")
        if not below or (stands_alone and (is_unit(below) or below == above)):
            cells.append((upper if at < len(upper.cells) else lower).cells[at])
        elif group and (counts[header_key(below)] > 1 or looks_like_number(below)):
            cells.append(replace(lower.cells[at], value=f"{group} {below}"))
        else:
            cells.append(lower.cells[at])
    return Row(upper.number, cells)


def _names_things(row: Row) -> bool:
    return any(header_key(cell.text) in NAME_HEADERS for cell in row.filled)


def _supersedes(row: Row, earlier: Row, above: Row, body: list[Row]) -> bool:
    """Whether `earlier` is a note in several cells and `row` the header, not a card with too many cells."""
    texts = [cell.text for cell in row.filled]
    if not body or any(map(looks_like_number, texts)) or len(set(texts)) < len(texts):
        return False
    set_apart = row.number > above.number + 1
    is_note = earlier.filled[0].text.startswith(("# ", "//")) or earlier.filled[0].text.endswith(":")
    if _names_things(row) and not _names_things(earlier) and (set_apart or is_note):
        return True
    if len(texts) <= len(earlier.filled):
        return False
    if _names_things(row) and not _names_things(earlier):
        return True
    if _names_things(earlier) and not (set_apart and _names_things(row)):
        return False
    unnamed = [at for at in range(row.extent) if row.text_at(at) and not earlier.text_at(at)]
    columns = [[below.text_at(at) for below in body if below.text_at(at)] for at in unnamed]
    if any(column and all(map(looks_like_number, column)) for column in columns):
        return True
    return (set_apart or is_note) and any(len(column) * 2 > len(body) for column in columns)
