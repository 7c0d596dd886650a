"""Which columns of a card list give each card its label, name, copies and description."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..diagnostics import Diagnostic, RulebookError, Span, did_you_mean, fault
from ..runtime.limits import THINGS
from ..sheets import Cell, Record, header_key, identifier, to_int
from ..sheets.cells import quoted
from ..sheets.headers import NAME_HEADERS
from ..sheets.names import word_set, words_of
from ..sheets.remarks import as_warning
from ..sheets.values import looks_like_number

_FOREIGN_NAME_HEADERS = ("nom_de_la_carte", "nom_de_carte", "nom_carte", "titel", "nome", "nombre", "titulo")
_COPIES_HEADERS = ("copies", "quantity", "qty", "quantite", "qte", "exemplaires", "count", "nombre", "nb")
_COPIES_WORDS = frozenset(_COPIES_HEADERS) | word_set(
    "duplication duplicates dupes exemplaire ex nbr nbre quantites occurrences "
    "anzahl menge cantidad copias quantita copie aantal"
)
_FILLER_WORDS = word_set("of de d number num no card cards carte cartes in per deck dans le par paquet print")
_ID_HEADERS = ("id", "code", "ref")
# What describes a card, even where it happens to differ on each.
_TRAIT_HEADERS = word_set(
    "suit rank colour color value points cost level type couleur enseigne famille rang valeur cout niveau "
    "text texte effect effet rules regles description copies"
)
_LONGEST_NAME = 40
_MOST_LABEL_COLUMNS = 3


@dataclass
class Column:
    header: str
    span: Span
    filled: list[Cell] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [cell.value for cell in self.filled if isinstance(cell.value, str)]


@dataclass
class Roles:
    # The key of the column that is used up by each role.
    columns: dict[str, str] = field(default_factory=dict)
    # Where no column holds labels, those that make one between them. They fill fields too.
    label_parts: list[str] | None = None
    is_numbered: bool = False


def columns_of(records: list[Record]) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    for record in records:
        for header, cell in record.cells.items():
            column = columns.setdefault(header_key(header), Column(header, cell.key_span or cell.span))
            if cell.value != "":
                column.filled.append(cell)
    return columns


def all_convert(convert: Callable[[Cell], object], cells: list[Cell]) -> bool:
    try:
        for cell in cells:
            convert(cell)
    except RulebookError:
        return False
    return True


def find_roles(
    records: list[Record], columns: dict[str, Column], copies: str | None, warnings: list[Diagnostic]
) -> Roles:
    roles, count = Roles(), len(records)
    flat = {key: column for key, column in columns.items() if len(column.texts) == len(column.filled)}
    counted = _named_copies(columns, copies, count) if copies else _copies(flat, count, warnings)
    free = {key: column for key, column in flat.items() if key != counted and column.filled}
    label = _label(free, count)
    if label is None:
        roles.label_parts = _label_parts(free, count)
        names = _joined_names([free[key] for key in roles.label_parts], count)
        roles.is_numbered = len(set(names)) < count
    else:
        roles.columns["label"] = label
        _find_names(roles, free, label, count, warnings)
    if counted is not None:
        roles.columns["copies"] = counted
    elif label is not None:
        _question_first_column(columns, roles, count, warnings)
    if "description" in flat and "description" not in roles.columns.values():
        roles.columns["description"] = "description"
    return roles


def _label(columns: dict[str, Column], count: int) -> str | None:
    worded = [key for key, column in columns.items() if not all(map(looks_like_number, column.texts))]
    headed = [*NAME_HEADERS, *(key for key in _FOREIGN_NAME_HEADERS if key in worded)]
    if named := next((key for key in headed if key in columns), None):
        return named
    complete = [key for key in worded if len(columns[key].filled) == count and key not in _TRAIT_HEADERS]
    return next(
        (
            key
            for key in complete
            if not _first_clash(columns[key], count)
            and (key == worded[0] or max(map(len, columns[key].texts)) <= _LONGEST_NAME)
        ),
        None,
    )


def _label_parts(columns: dict[str, Column], count: int) -> list[str]:
    """The fewest columns that tell the cards apart, as suit and rank do."""
    parts: list[str] = []
    for key, column in columns.items():
        if len(column.filled) == count and max(map(len, column.texts)) <= _LONGEST_NAME:
            before = len(set(_joined_names([columns[part] for part in parts], count)))
            after = len(set(_joined_names([columns[part] for part in (*parts, key)], count)))
            if (after > before or not parts) and len(parts) < _MOST_LABEL_COLUMNS:
                parts.append(key)
    return parts


def _joined_names(parts: list[Column], count: int) -> list[str]:
    rows = zip(*(column.texts for column in parts), strict=True)
    return [identifier(" ".join(texts)) for texts in rows] or [""] * count


def _find_names(
    roles: Roles, columns: dict[str, Column], label: str, count: int, warnings: list[Diagnostic]
) -> None:
    name = "name" if "name" in columns else label
    if clash := _first_clash(columns[name], count):
        unique = (key for key in _ID_HEADERS if key in columns and not _first_clash(columns[key], count))
        if (other := next(unique, None)) is not None:
            name = other
        else:
            roles.is_numbered = True
            message = f"Column {quoted(columns[name].header)} does not give each card its own name: some get a number."
            hint = "To choose their names, add a column `id` with a different value in each row, and import again."
            warnings.append(Diagnostic("unclear-names", message, clash, hint, "warning"))
    if name != label:
        roles.columns["name"] = name


def _first_clash(column: Column, count: int) -> Span | None:
    seen = set()
    for cell in column.filled:
        name = identifier(cell.text)
        if name in seen:
            return cell.span
        seen.add(name)
    return None if len(seen) == count else column.span


def _named_copies(columns: dict[str, Column], header: str, count: int) -> str:
    if header_key(header) not in columns:
        headers = [column.header for column in columns.values()]
        hint = did_you_mean(header, headers, f"Its columns are: {', '.join(headers)}.")
        raise fault(
            "unknown-column",
            f"This file has no column {quoted(header)}.",
            next(iter(columns.values())).span,
            hint,
        )
    if problem := _unfit_for_copies(columns[header_key(header)], count):
        raise RulebookError([problem])
    return header_key(header)


def _copies(columns: dict[str, Column], count: int, warnings: list[Diagnostic]) -> str | None:
    worded = (key for key in columns if _heads_copies(key))
    for key in dict.fromkeys([*(key for key in _COPIES_HEADERS if key in columns), *worded]):
        # In Spanish, `Nombre` is the name.
        if key == "nombre" and not any(map(_is_count, columns[key].filled)):
            continue
        if not (problem := _unfit_for_copies(columns[key], count)):
            return key
        warnings.append(as_warning(problem))
    return None


def _heads_copies(key: str) -> bool:
    words = set(words_of(key))
    is_phrase = words in ({"number", "of", "cards"}, {"in", "deck"}, {"number", "in", "deck"})
    return is_phrase or (bool(words & _COPIES_WORDS) and words <= _COPIES_WORDS | _FILLER_WORDS)


def _unfit_for_copies(column: Column, count: int) -> Diagnostic | None:
    message = f"Column {quoted(column.header)} is not used for copies: "
    if odd := next((cell for cell in column.filled if not _is_count(cell)), None):
        return Diagnostic("bad-copies", f"{message}this is not a count.", odd.span, "Write 0, 1, 2…")
    if sum(map(to_int, column.filled)) + count - len(column.filled) > THINGS:
        hint = "Count identical pieces with a number."
        return Diagnostic(
            "bad-copies", f"{message}a rulebook has at most {THINGS:,} things.", column.span, hint
        )
    return None


def _is_count(cell: Cell) -> bool:
    return all_convert(to_int, [cell]) and to_int(cell) >= 0


def _question_first_column(
    columns: dict[str, Column], roles: Roles, count: int, warnings: list[Diagnostic]
) -> None:
    """CardMaker takes its first column for copies, whatever the header."""
    key, first = next(iter(columns.items()))
    if (
        key in (*roles.columns.values(), *_ID_HEADERS, *_TRAIT_HEADERS)
        or not first.filled
        or _unfit_for_copies(first, count)
    ):
        return
    numbers = list(map(to_int, first.filled))
    if numbers != list(range(numbers[0], numbers[0] + count)):
        message = (
            f"Column {quoted(first.header)} is read as a field, but it may count the copies of each card."
        )
        hint = f"If it does, import again with --copies {quoted(first.header)}."
        warnings.append(Diagnostic("unclear-copies", message, first.span, hint, "warning"))
