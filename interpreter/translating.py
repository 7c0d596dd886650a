"""Brings a rulebook's catalogue up to date with its texts, and loses no translator's work."""

import difflib
from collections.abc import Collection
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from .compiler import compile_folder
from .compiler.catalogues.extraction import Original, originals
from .compiler.checks.reporting import reported
from .compiler.core.unit import Unit
from .diagnostics import ArbitreError, RulebookError
from .files import stamp_of, write_file, writing
from .sources.finding import bundled_folder, find
from .sources.translations import FOLDER, MARK, read_catalogue, translation_paths
from .wording.catalogues import standard_locale
from .wording.patterns import Hole, Skeleton, holes_of, parts_of, skeleton_of, written

_ADVICE = f"""\
# `{MARK}` keeps this list of the players' texts up to date.
# Leave each {{hole}} as it is written, anywhere in the sentence."""
_MOST_PLACES, _MOST_ROLES = 6, 3
_MOST_COMPARED = 200_000


class Progress(NamedTuple):
    path: Path
    texts: int
    translated: int
    fuzzy: int
    obsolete: int
    inherited: int
    """The texts that are left out, because a base's catalogue translates them."""


def _is_installed(folder: Path) -> bool:
    """An upgrade would wipe what is written there. In a clone, the bundled rulebooks are the user's own files."""
    bundled = bundled_folder().resolve()
    return folder.resolve().is_relative_to(bundled) and not (bundled.parent / "pyproject.toml").exists()


def _own_path(folder: Path, locale: str) -> Path:
    named = (path for path in translation_paths(folder) if standard_locale(path.stem) == locale)
    return next(named, folder / FOLDER / f"{locale}.po")


def _existing(path: Path, texts: Collection[Skeleton]) -> Catalog | None:
    if stamp_of(path) is None:
        return None
    file = read_catalogue(path)
    if file.catalog is None and file.is_about(texts):
        raise ArbitreError(f"{RulebookError(file.faults)}\nMend this first. Nothing was changed.")
    if file.catalog is None or (file.originals and not file.is_about(texts)):
        raise ArbitreError(
            f"{path} is not a catalogue of this rulebook. Move it, or give another file with -o."
        )
    return file.catalog


def _inherited(unit: Unit, locale: str) -> set[Skeleton]:
    files = [file for layer in unit.layers[:-1] for file in layer.translations if file.locale == locale]
    return {skeleton_of(entry.original) for file in files for entry in file.entries}


def _with_holes_of(original: str, earlier: Message) -> str:
    """An earlier translation of the same words, whose holes the rules may have renamed since."""
    before, now, translation = holes_of(str(earlier.id)), holes_of(original), str(earlier.string or "")
    if before == now or len(before) != len(now):
        return translation
    names = dict(zip(before, now, strict=True))
    parts = parts_of(translation)
    return written(Hole(names.get(it.name, it.name)) if isinstance(it, Hole) else it for it in parts)


def _message(unit: Unit, original: Original, earlier: Message | None, is_guess: bool) -> Message:
    own = f"{unit.layers[-1].name}/"
    places = [
        (unit.path_of(span).removeprefix(own if unit.is_own(span) else ""), span.line)
        for span in original.places[:_MOST_PLACES]
    ]
    message = Message(original.text, "", places, auto_comments=original.roles[:_MOST_ROLES])
    message.flags.clear()  # Babel takes holes and percent signs for Python's formats.
    if earlier:
        message.string, message.user_comments = _with_holes_of(original.text, earlier), earlier.user_comments
        if is_guess or earlier.fuzzy:
            message.flags.add("fuzzy")
    return message


def _update(catalog: Catalog, unit: Unit, texts: dict[Skeleton, Original], inherited: set[Skeleton]) -> None:
    current = [message for message in catalog if message.id]
    worked_on = [it for it in (*catalog.obsolete.values(), *current) if it.string or it.user_comments]
    plain = [it for it in worked_on if isinstance(it.id, str) and not it.context]
    earlier = {skeleton_of(str(it.id)): it for it in sorted(plain, key=lambda it: bool(it.string))}
    gone = {str(it.id): it for skeleton, it in earlier.items() if skeleton not in texts and it in current}
    for message in current:
        catalog.delete(message.id, message.context)
    compared = 0
    for skeleton, original in texts.items():
        if (known := earlier.get(skeleton)) or skeleton not in inherited:
            # A text that was reworded starts from the translation that it had.
            if not known and (compared := compared + len(gone)) <= _MOST_COMPARED:
                known = next(map(gone.get, difflib.get_close_matches(original.text, gone, 1, 0.75)), None)
            catalog[original.text] = _message(unit, original, known, skeleton not in earlier)
    carried = {id(message) for skeleton, message in earlier.items() if skeleton in texts}
    catalog.obsolete.clear()
    for message in worked_on:
        if id(message) not in carried:
            message.flags &= {"fuzzy"}
            catalog.obsolete[message.id if not message.context else (message.id, message.context)] = message


def _text_of(catalog: Catalog) -> str:
    catalog.charset = "utf-8"
    if MARK not in catalog.header_comment:
        is_boilerplate = "Translations template" in catalog.header_comment
        catalog.header_comment = _ADVICE if is_boilerplate else f"{catalog.header_comment}\n{_ADVICE}".strip()
    stream = BytesIO()
    write_po(stream, catalog, width=79)
    return stream.getvalue().decode().rstrip("\n") + "\n"


def _target(book: str, folder: Path, own: Path) -> Path:
    if _is_installed(folder):
        raise ArbitreError(
            f"{book} is installed with arbitre, and an upgrade would wipe its catalogue. Translate an overlay, "
            f"which `arbitre new DIR --extends {book}` starts, or give a file with -o."
        )
    with writing(own):
        if not own.resolve().is_relative_to(folder.resolve()):
            raise ArbitreError(f"{own} leads outside the rulebook, so it would not be read. Move it in.")
        own.parent.mkdir(exist_ok=True)
    return own


def translate(book: str, locale: str, output: Path | None = None) -> Progress:
    """An `output` that does not exist yet starts from the rulebook's own catalogue."""
    if not (folder := find(book)).is_dir():
        raise ArbitreError(f"{book} is a file. Give a rulebook's folder, or a name from `arbitre list`.")
    unit = compile_folder(folder)
    if not unit.is_complete:
        raise RulebookError(fault for fault in reported(unit) if fault.severity == "error")
    texts, own = originals(unit), _own_path(folder, locale)
    path = output or _target(book, folder, own)
    catalog = _existing(path, texts)
    if catalog is None and own in translation_paths(folder) and read_catalogue(own).is_about(texts):
        catalog = _existing(own, texts)
    if catalog is None:
        catalog = Catalog(locale, header_comment=_ADVICE, project=unit.rulebook.name, fuzzy=False)
    _update(catalog, unit, texts, _inherited(unit, locale))
    write_file(path, _text_of(catalog))
    messages = [message for message in catalog if message.id]
    fuzzy = sum(message.fuzzy for message in messages)
    translated = sum(bool(message.string) and not message.fuzzy for message in messages)
    return Progress(path, len(messages), translated, fuzzy, len(catalog.obsolete), len(texts) - len(messages))
