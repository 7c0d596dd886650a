"""A rulebook's gettext catalogues, `translations/LOCALE.po`."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..diagnostics import Diagnostic, RulebookError, Source, Span
from ..sheets.decoding import decode, is_encoding, read_bytes
from ..wording.catalogues import standard_locale
from ..wording.patterns import Skeleton, skeleton_of

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = "translations"
MARK = "arbitre translate"
"""The comment at the top of a catalogue holds these words, which translators' programs keep."""

_STRING = r'"(?:[^"\\]|\\.)*+"'
_LINE = re.compile(rf"(?P<keyword>msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)?\s*(?P<string>{_STRING})")
_CHARSET = re.compile(rb'^"Content-Type:[^\n]{0,40}charset=([-\w]+)', re.MULTILINE)
_STARTS = ("#", "msgctxt", "msgid")
_MAY_FOLLOW = {
    "#": _STARTS,
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[",),
    "msgstr": _STARTS,
    "msgstr[": (*_STARTS, "msgstr["),
}


class Entry(NamedTuple):
    original: str
    translation: str
    span: Span
    """Where the translation is."""


@dataclass
class TranslationFile:
    locale: str | None
    """None if the file's name is not that of a language."""
    is_marked: bool = False
    originals: list[str] = field(default_factory=list)
    """As many as can be made out, even in a broken file."""
    entries: list[Entry] = field(default_factory=list)
    """Those that are translated, and not fuzzy."""
    faults: list[Diagnostic] = field(default_factory=list)
    catalog: Catalog | None = None
    """None if the file is broken."""

    def is_about(self, texts: Container[Skeleton]) -> bool:
        """A folder may hold the catalogues of something else, such as a web site, and those are left alone."""
        return self.is_marked or any(skeleton_of(original) in texts for original in self.originals)


def translation_paths(folder: Path) -> list[Path]:
    """Without hidden files, editors' lock files, or links that leave the rulebook."""
    with suppress(OSError):
        return [
            path
            for path in sorted((folder / FOLDER).iterdir())
            if path.suffix.lower() == ".po" and path.name[0] not in ".~" and os.path.isfile(path)
            if path.resolve().is_relative_to(folder.resolve())
        ]
    return []


def _broken(source: Source, line: int, message: str, hint: str) -> Diagnostic:
    span = Span(source, line, 1, len(source.lines[line - 1]))
    return Diagnostic("bad-catalogue", message, span, hint)


def _unreadable_lines(source: Source) -> Iterator[Diagnostic]:
    """Babel passes over a missing quote in silence, and drops a letter."""
    hint = 'Write `msgstr "…"` with straight quotes, and `\\"` for a quote inside. Start a comment with `#`.'
    for number, line in enumerate(map(str.strip, source.lines), 1):
        if line and line[0] != "#" and not _LINE.fullmatch(line):
            yield _broken(source, number, "This line of the catalogue cannot be read.", hint)


def _misplaced_lines(source: Source) -> Iterator[Diagnostic]:
    """A comment ends an entry, and so does the end of the file."""
    last, last_line = "#", 0
    for number, line in enumerate([*map(str.strip, source.lines), "#"], 1):
        found = _LINE.fullmatch(line)
        if not line or (found and not found["keyword"] and last != "#"):
            continue
        keyword = (found["keyword"] or "").rstrip("0123456789]") if found else "#"
        if keyword in _STARTS and keyword not in _MAY_FOLLOW[last]:
            yield _broken(source, last_line, "This text has no `msgstr`.", 'Add `msgstr ""` right below it.')
        elif keyword not in _MAY_FOLLOW[last]:
            yield _broken(
                source, number, "This line is out of place.", "Each `msgid` has one `msgstr` below it."
            )
        last, last_line = keyword or last, number


def _repeats(source: Source) -> Iterator[Diagnostic]:
    """Babel would keep only one of the translations."""
    text = "\n".join(map(str.strip, source.lines))
    seen: dict[str, int] = {}
    line, counted = 1, 0
    strings = rf"(?:\s*{_STRING})+"
    for found in re.finditer(rf"^(?:msgctxt{strings}\s*)?msgid{strings}", text, re.MULTILINE):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        key = "".join(piece[1:-1] for piece in re.findall(_STRING, found[0]))
        if seen.setdefault(key, line) != line:
            yield _broken(source, line, f"This text is already at line {seen[key]}.", "Keep one of the two.")


def _for_babel(line: str) -> str:
    """It wants one space after a keyword, and refuses the `#~|` lines that gettext's own tools write."""
    if found := _LINE.fullmatch(line.strip()):
        return f"{found['keyword'] or ''} {found['string']}"
    return "" if line.lstrip().startswith("#~|") else line


def _parse(file: TranslationFile, source: Source) -> None:
    from babel.messages.pofile import PoFileError, read_po  # Slow to import.

    try:
        file.catalog = read_po(map(_for_babel, source.lines), abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        line = error.lineno + 1 if isinstance(error, PoFileError) else 1
        what = "This entry" if isinstance(error, PoFileError) else "The catalogue's header"
        file.faults.append(_broken(source, line, f"{what} cannot be read.", "Correct it, or delete it."))
        return
    for message in file.catalog:
        original, translation, line = message.id, message.string, message.lineno or 1
        if original and isinstance(original, str) and isinstance(translation, str) and not message.context:
            file.originals.append(original)
            while not source.lines[line - 1].lstrip().startswith("msgstr") and line < len(source.lines):
                line += 1
            if translation.strip() and not message.fuzzy:
                span = Span(source, line, 1, len(source.lines[line - 1]))
                file.entries.append(Entry(original, translation, span))


def read_catalogue(path: Path) -> TranslationFile:
    """Never raises. A broken file has faults, and no entries."""
    file = TranslationFile(standard_locale(path.stem))
    text = ""
    try:
        data = read_bytes(path)
        text = data.decode(errors="replace")
        named = found[1].decode() if (found := _CHARSET.search(data)) else ""
        # A file that is saved again in another encoding often still says that it is in UTF-8.
        encoding = named if is_encoding(named) and named.upper() not in ("UTF-8", "UTF8", "ASCII") else None
        text = decode(data, str(path), encoding, file.faults)
        source = Source(str(path), text.split("\n"))
        if slips := [*_unreadable_lines(source)] or [*_misplaced_lines(source)] or [*_repeats(source)]:
            file.faults += slips
        else:
            _parse(file, source)
    except RulebookError as error:
        file.faults += error.diagnostics
    file.is_marked = MARK in text
    if file.catalog is None:
        file.originals = re.findall(r'^\s*msgid\s*"(.+)"', text, re.MULTILINE)
    return file


def read_translations(folder: Path) -> list[TranslationFile]:
    files = []
    for path in translation_paths(folder):
        files.append(file := read_catalogue(path))
        if file.locale is None:
            message = "This catalogue is not named for a language, so it is not used."
            hint = "Give it a name such as `fr.po` or `pt_BR.po`, or move it to another folder."
            file.faults.append(Diagnostic("bad-catalogue", message, Span(Source(str(path))), hint))
    return files
