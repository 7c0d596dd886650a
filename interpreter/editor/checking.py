"""Keeps the analysis of every open rulebook up to date, in a thread, so that the editor is answered meanwhile.

A large rulebook is checked in two goes. The edited files are checked alone, and their faults are published. The whole
check follows, and the next edit cancels it.
"""

import asyncio
import contextlib
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..compiler import check_one_file
from ..diagnostics import Diagnostic, RulebookError, Source, Span
from ..loading.analysis import analyse
from ..memory import without_collection
from ..sources.finding import MANIFEST
from ..sources.layers import UNSAVED
from ..syntax import Faults, nodes, parse_declarations
from .index import Index
from .positions import Positions, as_compiled

_SECONDS_OF_QUIET = 0.05
LARGE_RULEBOOK = 2000
"""In lines of rules. A smaller one is checked whole in a moment."""


class _Outdated(Exception):
    """Another edit has come, so the check under way is of no use."""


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

    @property
    def is_large(self) -> bool:
        return self.index is not None and len(self.index.unit.rulebook.lines) >= LARGE_RULEBOOK

    def may_read(self, path: Path) -> bool:
        if self.index is None:
            return True
        folders = (layer.folder.resolve() for layer in self.index.unit.layers)
        inside = (path.relative_to(folder) for folder in folders if path.is_relative_to(folder))
        return any(not any(part[0] in ".~" for part in rest.parts) for rest in inside)


def _carried_over(warning: Diagnostic, lines: list[str]) -> Diagnostic | None:
    """The warning where its line now stands, if the edit has left that line as it was."""
    rows = [row for row, line in enumerate(lines, 1) if line == warning.source_line]
    if not rows:
        return None
    nearest = min(rows, key=lambda row: abs(row - warning.line))
    return replace(warning, span=warning.span._replace(source=Source(warning.file, lines), line=nearest))


def _check_edited(
    root: Path, edited: Collection[Path], texts: Mapping[Path, str], last: Checked, positions: Positions
) -> list[Diagnostic] | None:
    """The edited files' own faults, with the warnings of the last whole check, so that those do not flicker."""
    assert last.index
    UNSAVED.set({path: as_compiled(text) for path, text in texts.items()})
    try:
        found = check_one_file(
            root, lambda source: positions.path(source) in edited, last.index.unit.effect_actions
        )
    except Exception:
        return None  # The whole check meets the same fault, and tells it.
    for earlier in last.diagnostics:
        path = positions.path(earlier.span.source)
        if earlier.severity == "warning" and path in edited:
            found += filter(None, [_carried_over(earlier, as_compiled(texts[path]).split("\n"))])
    return found


def _check(
    root: Path, texts: Mapping[Path, str], positions: Positions, checkpoint: Callable[[], None]
) -> Checked:
    try:
        if not root.is_dir():
            parsed(root, texts.get(root, "") if is_rules(root) else "", faults := Faults())
            return Checked(faults.diagnostics, positions)
        UNSAVED.set({path: as_compiled(text) for path, text in texts.items()})
        unit, diagnostics, _ = analyse(root, checkpoint)
    except _Outdated:
        raise
    except RulebookError as error:
        return Checked(error.diagnostics, positions)
    except Exception as error:  # Half-typed rules must not end the server.
        traceback.print_exc()
        span = Span(Source(str(root / MANIFEST if root.is_dir() else root)))
        message, hint = f"arbitre failed to check this: {error!r}", "This is a bug in arbitre."
        return Checked([Diagnostic("internal-error", message, span, hint)], positions)
    return Checked(diagnostics, positions, Index(unit, positions))


class Checker:
    def __init__(
        self,
        count_units: Callable[[str], int],
        on_checked: Callable[[], None],
        on_file_checked: Callable[[Path, list[Diagnostic], Positions], None],
    ) -> None:
        self._count_units, self._on_checked, self._on_file_checked = count_units, on_checked, on_file_checked
        self.texts: dict[Path, str] = {}
        """The open files, as typed."""
        self.checked: dict[Path, Checked] = {}
        """By root."""
        self.last_parsed: dict[Path, Index] = {}
        """For each open file, the last index made while it had no syntax error: completion needs its locals."""
        self._changed: set[Path] = set()
        self._unsettled: set[Path] = set()
        """The changes that no whole check has yet covered."""
        self._last_texts: dict[Path, str] = {}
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
            with without_collection(), contextlib.suppress(_Outdated):
                await self._check_changes()

    async def _check_changes(self) -> None:
        self._unsettled |= self._changed
        self._changed, texts = set(), dict(self.texts)
        positions, roots = Positions(texts, self._count_units), {path: root_of(path) for path in texts}
        await self._check_edited_files(texts, roots, positions)

        is_first = not self.checked.keys() >= set(roots.values())

        def checkpoint() -> None:
            # Only an edit cancels a check, since files may change on disk without end. A rulebook's first check is
            # left to finish too: until then, there is nothing to show.
            if self._changed and self.texts != texts and not is_first:
                raise _Outdated

        checked = {root: it for root, it in self.checked.items() if root in roots.values()}
        for root in dict.fromkeys(roots.values()):
            if root not in checked or any(map(checked[root].may_read, self._unsettled)):
                checked[root] = await asyncio.to_thread(_check, root, texts, positions, checkpoint)
        checkpoint()
        self.checked, self._unsettled = checked, set()
        self._keep_parsed(roots)
        self._on_checked()

    async def _check_edited_files(
        self, texts: dict[Path, str], roots: dict[Path, Path], positions: Positions
    ) -> None:
        earlier, self._last_texts = self._last_texts, texts
        for root, last in self.checked.items():
            own = [path for path in texts if roots[path] == root and is_rules(path)]
            edited = {path for path in own if texts[path] != earlier.get(path, texts[path])}
            if edited and last.is_large:
                found = await asyncio.to_thread(_check_edited, root, edited, texts, last, positions)
                for path in edited:
                    if found is not None and self.texts.get(path) == texts[path]:
                        its_own = [it for it in found if positions.path(it.span.source) == path]
                        self._on_file_checked(path, its_own, positions)

    def _keep_parsed(self, roots: dict[Path, Path]) -> None:
        self.last_parsed = {path: index for path, index in self.last_parsed.items() if path in roots}
        for path, root in roots.items():
            checked = self.checked[root]
            is_faulty = any(checked.positions.path(it.span.source) == path for it in checked.diagnostics)
            if checked.index and not (checked.index.unit.faults.doubtful and is_faulty):
                self.last_parsed[path] = checked.index
