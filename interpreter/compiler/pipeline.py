"""The compiler's front door, and the parts of a compiled rulebook that come from its manifests."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

from ..compiled import FORMAT, FORMAT_VERSION, LANGUAGE_VERSION
from ..compiled.code import Code
from ..compiled.operations import FEATURES
from ..diagnostics import Diagnostic, RulebookError, fault
from ..memory import without_collection
from ..playing import Book, SetupError
from ..playing.first_state import checked_option
from ..sources import read_layers
from ..sources.manifest import Manifest, Option
from ..syntax import Faults, nodes
from .checks import check_whole
from .checks.reporting import reported
from .checks.row_status import mark_rows
from .core import symbols
from .core.types import BASIC, BROKEN, Type
from .core.unit import Unit
from .declarations import display
from .declarations.passes import Declarer
from .merging import merge

_SCALARS = frozenset([int, str, bool, type(None)])


def _declare_option(unit: Unit, option: Option) -> None:
    entry, sort = option.entry, BROKEN
    with unit.recovering():
        if entry["type"] in ("int", "real", "bool", "text"):
            sort = BASIC[entry["type"]]
        else:
            enum = unit.find(nodes.Name(option.span, entry["type"]), symbols.Enum)
            sort, entry["choices"] = (
                enum.type,
                [name for name in entry["choices"] or enum.constants if name in enum.constants],
            )
        try:
            checked_option(entry, entry["default"])
        except SetupError as error:
            raise fault("manifest", str(error), option.span, "Correct its default.") from None
    unit.options[entry["name"]] = symbols.Option(
        entry["name"], option.span, unit.add("options", entry), entry, sort
    )


def _start(unit: Unit) -> int | None:
    game = unit.names.get("game")
    if game is None:
        return None
    if not isinstance(game, symbols.Event) or game.sort != "phase" or game.parameters:
        unit.report(
            "wrong-sort",
            "Play starts at `game`, which must be a phase with no parameters.",
            game.span,
            "Write `phase game:`.",
        )
    return game.index


def _drawn(unit: Unit, manifests: list[Manifest]) -> dict[str, Any]:
    drawn: dict[str, Any] = dict.fromkeys(["summary", "board", "rating"])
    for section, compiled in (
        ("display", display.summary),
        ("display", display.board),
        ("bots", display.rating),
    ):
        with unit.recovering():
            if cell := display.hint_named(manifests, section, compiled.__name__):
                drawn[compiled.__name__] = compiled(unit, cell)
    return drawn


def _plain(value: Any, at: int = -1) -> Any:
    sort = type(value)
    if sort is Code:
        return value.to_json(at)
    if sort is dict:
        at = value.get("at", at)
        return {key: item if type(item) in _SCALARS else _plain(item, at) for key, item in value.items()}
    if sort is list:
        return [_plain(item, at) for item in value]
    return str(value) if sort is Type else value


def _document(
    unit: Unit, manifests: list[Manifest], start: int | None, drawn: dict[str, Any]
) -> dict[str, Any]:
    own = manifests[-1]
    for section in ("hooks", "actions"):
        unit.sections[section].sort(key=lambda entry: unit.rank(unit.order[id(entry)]))
    for event in unit.events:
        event.entry["parameters"] = [{"name": it.name, "type": it.type} for it in event.parameters]
    credits = [manifest.plain("credits", []) for manifest in manifests]
    least, most = next((manifest.players for manifest in reversed(manifests) if manifest.players), (2, 2))
    used = {code.op for function in unit.sections["functions"] for code in function["code"].walk()}
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "language": LANGUAGE_VERSION,
        "features": sorted({FEATURES[op] for op in used & FEATURES.keys()}),
        "name": own.plain("name", ""),
        "title": own.plain("title", "") or own.plain("name", ""),
        "description": own.plain("description", "").strip(),
        "credits": [
            line.strip() for credit in credits for line in ([credit] if isinstance(credit, str) else credit)
        ],
        "players": {"min": least, "max": most},
        "display": {
            key: value
            for manifest in manifests
            for key, value in manifest.plain("display", {}).items()
            if key not in drawn
        },
        "hook_order": next(
            (it.plain("hook_order", "") for it in reversed(manifests) if "hook_order" in it.cells), "fixed"
        ),
        "bounds": {key: int(value) for it in manifests for key, value in it.plain("bounds", {}).items()},
        "start": start,
        **drawn,
        **_plain(unit.sections),
    }


def _has_errors(unit: Unit) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in unit.faults.diagnostics)


class Analysis(NamedTuple):
    unit: Unit
    diagnostics: list[Diagnostic]
    book: Book | None
    """None if there are errors."""


@without_collection()
def analyse(folder: Path) -> Analysis:
    """Raises `RulebookError` only for a faulty manifest."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 5000))
    faults = Faults()
    unit = Unit(read_layers(folder, faults), faults)
    manifests = [layer.manifest for layer in unit.layers if layer.manifest]
    declarer = Declarer(unit, merge(unit))
    declarer.declare_types()
    for option in {
        name: option for manifest in manifests for name, option in manifest.options.items()
    }.values():
        _declare_option(unit, option)
    declarer.declare_the_rest()
    declarer.define()
    start, drawn = _start(unit), _drawn(unit, manifests)
    for name, filling in unit.todo_fillings.items():
        if name not in unit.todos_filled and not _has_errors(unit):
            hint = f"`arbitre todo` lists them. A whole section is filled with `replace {name}:`."
            unit.report(
                "missing-target", f"No statement or value is marked `todo {name}`.", filling.span, hint
            )
    book = None
    if not _has_errors(unit):
        mark_rows(unit)
        book = Book(_document(unit, manifests, start, drawn), str(folder))
    check_whole(unit, book)
    return Analysis(unit, reported(unit), None if _has_errors(unit) else book)


def compile_folder(folder: Path) -> Book:
    """Raises `RulebookError` with every fault found. Warnings alone are left in the book's `warnings`."""
    _, diagnostics, book = analyse(folder)
    if book is None:
        raise RulebookError(diagnostics)
    book.warnings = diagnostics
    return book
