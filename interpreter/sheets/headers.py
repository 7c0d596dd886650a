"""Finds a sheet's header under whatever titles and notes stand above it."""

from .cells import Row
from .names import header_key
from .values import looks_like_number

NAME_HEADERS = ("label", "name", "nom", "libelle", "title", "titre", "card", "carte", "card_name")

_DEEPEST_HEADER = 30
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
