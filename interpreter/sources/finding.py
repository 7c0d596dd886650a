"""Where rulebooks are."""

import os
import unicodedata
from importlib.resources import files
from pathlib import Path

from ..diagnostics import Source, Span, did_you_mean, fault

MANIFEST = "rulebook.yaml"


def bundled_folder() -> Path:
    return Path(str(files("arbitre.rulebooks").joinpath("__init__.py"))).parent


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in bundled_folder().glob(f"*/{MANIFEST}"))


def libraries() -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled_folder() / "library").glob("*.rules"))}


def portable_path(path: Path, folder: Path) -> str:
    return unicodedata.normalize("NFC", path.relative_to(folder).as_posix())


def rules_files(folder: Path) -> list[Path]:
    """In the order of compiling. Hidden files, editors' lock files and rulebooks nested inside are left out."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name for name in folders if name[0] != "." and not Path(parent, name, MANIFEST).exists()
        ]
        found += [
            Path(parent, name) for name in names if name.lower().endswith(".rules") and name[0] not in ".~"
        ]
    return sorted(found, key=lambda path: portable_path(path, folder))


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):
        return False


def find(book: str, beside: Path | None = None, asked_at: Span | None = None) -> Path:
    """A rulebook's folder, or a compiled file. A path that exists comes before a bundled name."""
    path, span = (beside or Path()) / book, asked_at or Span(Source(book))
    if book and _exists(path / MANIFEST):
        return path
    if book in bundled_names() and not (_exists(path) and path.is_file()):
        return bundled_folder() / book
    if not book or not _exists(path):
        hint = did_you_mean(
            book, bundled_names(), "Give a folder, a compiled file, or a name from `arbitre list`."
        )
        raise fault("no-rulebook", f"There is no rulebook called `{book}`.", span, hint)
    if path.is_dir():
        near = [other.name for other in path.iterdir() if other.name.lower().startswith("rulebook.y")]
        hint = (
            f"Rename `{near[0]}`."
            if near
            else "Add one. The least that it needs is a line such as `name: my_game`."
        )
        raise fault("no-manifest", f"The folder `{book}` has no {MANIFEST}.", span, hint)
    if path.name == MANIFEST:
        return path.parent
    if asked_at or path.suffix == ".rules":
        raise fault(
            "no-rulebook",
            f"`{book}` is a file, not a rulebook.",
            span,
            f"Give the folder that holds {MANIFEST}.",
        )
    return path
