"""An option that a bundled rulebook has gained since the first release yields to an overlay's own of the same name.

The base's is then given a last `_`. An overlay that never reads the option, and keeps its type, only sets its default.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from ..syntax import nodes
from . import yielding
from .manifest import Manifest


class _Layer(yielding.NamedLayer, Protocol):
    manifest: Manifest | None


def _gained(layer: _Layer) -> set[str]:
    if not layer.manifest or yielding.released_names(layer.name) is None:
        return set()
    path = yielding.RELEASED_NAMES / f"{layer.name}.options.txt"
    return set(layer.manifest.options) - set(path.read_text("utf-8").split() if path.is_file() else ())


def _is_an_option(node: nodes.Member) -> bool:
    return isinstance(node.target, nodes.Name) and node.target.text == "options"


def _reads(tree: Any, name: str) -> bool:
    pending = [tree]
    while pending:
        part = pending.pop()
        if isinstance(part, nodes.Member) and _is_an_option(part) and part.name.text == name:
            return True
        if isinstance(part, nodes.Node | list):
            pending += part if isinstance(part, list) else vars(part).values()
    return False


def _is_read(layer: _Layer, name: str) -> bool:
    cells = layer.manifest.cells.values() if layer.manifest else ()
    written = [layer.declarations, *(data.declarations for data in layer.data)]
    return _reads(written, name) or any(f"options.{name}" in str(cell.plain) for cell in cells)


def _renamed(tree: Any, names: Mapping[str, str]) -> Any:
    """A copy, since parsed trees are shared. A field or a value of the same spelling keeps its name."""
    if isinstance(tree, list):
        return [_renamed(part, names) for part in tree]
    if isinstance(tree, nodes.Member) and _is_an_option(tree):
        return replace(tree, name=yielding.renamed(tree.name, names))
    if isinstance(tree, nodes.Example) and tree.settings:
        settings = [replace(it, name=yielding.renamed(it.name, names)) for it in tree.settings]
        return replace(tree, settings=settings, body=_renamed(tree.body, names))
    if isinstance(tree, nodes.Node):
        return replace(tree, **{name: _renamed(part, names) for name, part in vars(tree).items()})
    return tree


def yield_new_options(layers: Sequence[_Layer]) -> None:
    bundled = [layer for layer in layers if yielding.is_bundled(layer)]
    overlays = [layer for layer in layers if layer not in bundled]
    own = {name: it for layer in overlays if layer.manifest for name, it in layer.manifest.options.items()}
    names = {
        name: f"{name}_"
        for layer in (bundled if own else ())
        if layer.manifest
        for name in _gained(layer) & own.keys()
        if own[name].entry.type != layer.manifest.options[name].entry.type
        or any(_is_read(overlay, name) for overlay in overlays)
    }
    for layer in bundled if names else ():
        layer.declarations = _renamed(layer.declarations, names)
        for data in layer.data:
            data.declarations = _renamed(data.declarations, names)
        if layer.manifest:
            options = layer.manifest.options.values()
            for option in options:
                option.entry.name = names.get(option.entry.name, option.entry.name)
            layer.manifest.options = {option.entry.name: option for option in options}
