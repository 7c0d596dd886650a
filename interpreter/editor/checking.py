"""Keeps the analysis of every open rulebook up to date, in a thread, so that the editor is answered meanwhile."""

import asyncio
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..compiler import analyse
from ..diagnostics import Diagnostic, RulebookError, Source, Span
from ..memory import without_collection
from ..sources.finding import MANIFEST
from ..sources.layers import UNSAVED
from ..syntax import Faults, nodes, parse_declarations
from .index import Index
from .positions import Positions, as_compiled

_SECONDS_OF_QUIET = 0.05


def is_rules(path: Path) -> bool:
    return path.suffix.lower() == ".rules"


def root_of(path: Path) -> Path:
    """The folder of its rulebook. A file that has none, or was never saved, stands alone."""
    folders = path.parents if path.is_file() else ()
    return next((folder for folder in folders if (folder / MANIFEST).is_file()), path)


def parsed(path: Path, text: str, faults: Faults) -> list[nodes.Node]:
    source = Source(str(path), as_compiled(text).split("\n"))
    return parse_declarations(as_compiled(text), lambda *place: Span(source, *place), faults)


@dataclass
class Checked:
    diagnostics: list[Diagnostic]
    positions: Positions
    index: Index | None = None
    """None for a lone file, and while a manifest is faulty."""

    def may_read(self, path: Path) -> bool:
        if self.index is None:
            return True
        folders = (layer.folder.resolve() for layer in self.index.unit.layers)
        inside = (path.relative_to(folder) for folder in folders if path.is_relative_to(folder))
        return any(not any(part[0] in ".~" for part in rest.parts) for rest in inside)


def _check(root: Path, texts: Mapping[Path, str], positions: Positions) -> Checked:
    try:
        if not root.is_dir():
            parsed(root, texts.get(root, "") if is_rules(root) else "", faults := Faults())
            return Checked(faults.diagnostics, positions)
        UNSAVED.set({path: as_compiled(text) for path, text in texts.items()})
        unit, diagnostics, _ = analyse(root)
    except RulebookError as error:
        return Checked(error.diagnostics, positions)
    except Exception as error:  # Half-typed rules must not end the server.
        traceback.print_exc()
        span = Span(Source(str(root / MANIFEST if root.is_dir() else root)))
        message, hint = f"arbitre failed to check this: {error!r}", "This is a bug in arbitre."
        return Checked([Diagnostic("internal-error", message, span, hint)], positions)
    return Checked(diagnostics, positions, Index(unit, positions))


class Checker:
    def __init__(self, count_units: Callable[[str], int], on_checked: Callable[[], None]) -> None:
        self._count_units, self._on_checked = count_units, on_checked
        self.texts: dict[Path, str] = {}
        """The open files, as typed."""
        self.checked: dict[Path, Checked] = {}
        """By root."""
        self.last_parsed: dict[Path, Index] = {}
        """For each open file, the last index made while it had no syntax error: completion needs its locals."""
        self._changed: set[Path] = set()
        self._task: asyncio.Task[None] | None = None

    def positions(self) -> Positions:
        return Positions(dict(self.texts), self._count_units)

    def note_change(self, path: Path) -> None:
        self._changed.add(path)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._catch_up())

    async def settled(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    def index_for(self, path: Path) -> Index | None:
        checked = self.checked.get(root_of(path))
        return checked.index if checked else None

    async def _catch_up(self) -> None:
        while self._changed:
            await asyncio.sleep(_SECONDS_OF_QUIET)
            # The collector's walk over a large rulebook can wait until the diagnostics are out.
            with without_collection():
                await self._check_changes()

    async def _check_changes(self) -> None:
        changed, self._changed, texts = self._changed, set(), dict(self.texts)
        roots = {path: root_of(path) for path in texts}
        checked = {root: it for root, it in self.checked.items() if root in roots.values()}
        for root in dict.fromkeys(roots.values()):
            if root not in checked or any(map(checked[root].may_read, changed)):
                positions = Positions(texts, self._count_units)
                checked[root] = await asyncio.to_thread(_check, root, texts, positions)
        self.checked = checked
        self._keep_parsed(roots)
        self._on_checked()

    def _keep_parsed(self, roots: dict[Path, Path]) -> None:
        self.last_parsed = {path: index for path, index in self.last_parsed.items() if path in roots}
        for path, root in roots.items():
            checked = self.checked[root]
            is_faulty = any(checked.positions.path(it.span.source) == path for it in checked.diagnostics)
            if checked.index and not (checked.index.unit.faults.doubtful and is_faulty):
                self.last_parsed[path] = checked.index
