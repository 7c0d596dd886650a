"""A rulebook as layers: the libraries that it uses, the rulebook that it extends, and then itself."""

import os
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType

from ..diagnostics import Diagnostic, RulebookError, Source, Span, did_you_mean, fault
from ..sheets import read_text
from ..syntax import Faults, nodes
from .data import DataFile, read_data
from .finding import MANIFEST, find, libraries
from .library_names import with_private_names
from .library_yielding import yield_library_names
from .manifest import Manifest, items, read_manifest
from .mentions import heed_mentions
from .option_yielding import yield_new_options
from .pages import PageFile, read_pages
from .sections import read_sections
from .translations import TranslationFile, read_translations
from .tree_cache import declarations_of
from .walking import rules_in
from .yielding import yield_new_names

DEEPEST_OVERLAY = 50
LARGEST_RULES_FILE = 2_000_000
_FIRST_LIBRARIES = ("graph", "grid", "geometry")
"""Declaring one of their names again is an error, and they have no words for players."""


@dataclass(eq=False)
class Layer:
    name: str
    folder: Path
    manifest: Manifest | None
    """A library has none."""
    declarations: list[nodes.Node] = field(default_factory=list)
    data: list[DataFile] = field(default_factory=list)
    pages: list[PageFile] | None = None
    """None if its manifest lists none, and so keeps its base's."""
    translations: list[TranslationFile] = field(default_factory=list)
    sections: dict[str, bool] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)
    """For a bundled rulebook, its names that have yielded to an overlay's."""


UNSAVED: ContextVar[Mapping[Path, str]] = ContextVar("unsaved", default=MappingProxyType({}))
"""The texts that an editor holds for `.rules` files, by resolved path, to be read in their place."""


def unsaved(path: Path) -> str | None:
    return UNSAVED.get().get(path.resolve()) if UNSAVED.get() else None


def _parse_file(path: Path, faults: Faults) -> list[nodes.Node]:
    try:
        if os.path.isfile(path) and path.stat().st_size > LARGEST_RULES_FILE:
            message = f"A rules file is at most {LARGEST_RULES_FILE:,} bytes."
            raise fault("file-too-large", message, Span(Source(str(path))), "Split it.")
        text = unsaved(path)
        text = read_text(path, faults.diagnostics) if text is None else text
    except RulebookError as error:
        faults.diagnostics += error.diagnostics
        faults.doubtful.add("*")
        return []
    return declarations_of(str(path), text, faults)


def _rulebook(folder: Path, faults: Faults, extended_by: tuple[Path, ...] = ()) -> list[Layer]:
    if not (folder / MANIFEST).resolve().is_relative_to(folder.resolve()):
        message, hint = "This manifest is a link to a file outside its rulebook.", "Copy the file in."
        raise fault("outside-rulebook", message, Span(Source(str(folder / MANIFEST))), hint)
    manifest = read_manifest(folder / MANIFEST)
    layers = []
    if base := manifest.cells.get("extends"):
        base_folder = find(str(base.value), folder, base.span)
        if len(extended_by) > DEEPEST_OVERLAY or base_folder.resolve() in (*extended_by, folder.resolve()):
            raise fault(
                "extends-itself",
                f"This rulebook ends up extending itself, or over {DEEPEST_OVERLAY} others.",
                base.span,
                "Name another.",
            )
        layers = _rulebook(base_folder, faults, (*extended_by, folder.resolve()))
    layer = Layer(manifest.plain("name", ""), folder, manifest)
    paths, unreadable = rules_in(folder)
    faults.diagnostics += unreadable
    if any(it.severity == "error" for it in unreadable):
        faults.doubtful.add("*")
    for path in paths:
        if path.resolve().is_relative_to(folder.resolve()):
            layer.declarations += _parse_file(path, faults)
        else:
            message, hint = (
                "This is a link to a file outside the rulebook.",
                "Copy the file in, or use `extends`.",
            )
            faults.diagnostics.append(Diagnostic("outside-rulebook", message, Span(Source(str(path))), hint))
    if "data" in manifest.cells:
        layer.data = [read_data(folder, entry, faults) for entry in items(manifest.cells["data"])]
    if "pages" in manifest.cells:
        layer.pages = read_pages(folder, manifest.cells["pages"], faults.diagnostics)
    if "sections" in manifest.cells:
        layer.sections = read_sections(folder, manifest.cells["sections"], faults.diagnostics)
    layer.translations = read_translations(folder)
    return [*layers, layer]


def _add_libraries(user: Layer, used: dict[str, Layer], faults: Faults) -> None:
    known = libraries()
    for name in [name for node in user.declarations if isinstance(node, nodes.Use) for name in node.names]:
        if name.text not in known:
            hint = did_you_mean(name.text, known, f"The libraries are: {', '.join(known)}.")
            faults.diagnostics.append(
                Diagnostic("unknown-library", f"There is no library `{name.text}`.", name.span, hint)
            )
        elif name.text not in used:
            declarations = with_private_names(_parse_file(known[name.text], faults))
            library = Layer("library", known[name.text].parent, None, declarations)
            _add_libraries(library, used, faults)
            used[name.text] = library


def read_layers(folder: Path, faults: Faults) -> list[Layer]:
    """Raises `RulebookError` only when a manifest is faulty, since nothing more can then be read."""
    layers = _rulebook(folder, faults)
    heed_mentions(layers)
    yield_new_options(layers)
    yield_new_names(layers)
    used: dict[str, Layer] = {}
    for layer in layers:
        _add_libraries(layer, used, faults)
    if later := [library for name, library in used.items() if name not in _FIRST_LIBRARIES]:
        yield_library_names(later, layers)
        later[0].translations = read_translations(later[0].folder)
    return [*used.values(), *layers]
