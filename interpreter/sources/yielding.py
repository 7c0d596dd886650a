"""A name that a bundled rulebook has gained since the first release yields to an overlay's own of the same spelling.

The base's is then given a last `_`, all through the base. Its label stays the same. The examples and invariants that
the base has gained are left out of any overlay, which may well have changed what they test.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from ..syntax import nodes
from .columns import Column
from .data import DataFile
from .finding import bundled_folder

RELEASED_NAMES = bundled_folder() / "released_names"
"""For each rulebook of the first release, `NAME.txt` has its declared names, a blank line, and its parameters;
`NAME.titles.txt` has the titles of its examples and invariants, and `NAME.options.txt` its options, if any.
They never change."""
_HOLDERS = (nodes.Kind, nodes.Enum, nodes.Table, nodes.Thing, nodes.Extend)
_TYPES = ("int", "real", "bool", "text", "point", "shape", "dice")


class NamedLayer(Protocol):
    name: str
    folder: Path
    declarations: list[nodes.Node]
    data: list[DataFile]
    renamed: dict[str, str]


def _flat(declarations: Iterable[nodes.Node]) -> Iterator[nodes.Node]:
    for node in declarations:
        if isinstance(node, nodes.House | nodes.ReplaceSection):
            yield from _flat(node.body)
        elif isinstance(node, nodes.Fields | nodes.Constants):
            yield from node.fields if isinstance(node, nodes.Fields) else node.constants
        else:
            yield node.field if isinstance(node, nodes.Zone | nodes.State) else node


def _is_a_type(node: nodes.Node) -> bool:
    if isinstance(node, nodes.ListOf):
        return any(map(_is_a_type, node.items or ()))
    if isinstance(node, nodes.MapOf):
        return any(_is_a_type(pair.value) for pair in node.pairs or ())
    if isinstance(node, nodes.Name):
        return node.text in _TYPES or node.text[0].isupper()
    return isinstance(node, nodes.Maybe) or (isinstance(node, nodes.Binary) and node.operator == "in")


def _members(node: nodes.Node, of_things: bool) -> Iterator[tuple[str, nodes.Node]]:
    """Those that it declares, and not those that it only sets. A thing declares only actions."""
    for member in _flat(node.body if isinstance(node, _HOLDERS) else ()):
        if isinstance(member, nodes.Field):
            is_declared = bool(member.default or member.traits) or _is_a_type(member.type_or_value)
        elif isinstance(member, nodes.Constant):
            is_declared = isinstance(node, nodes.Enum) or member.name.text not in nodes.REMARKS
        else:
            is_declared = isinstance(member, nodes.Action | nodes.Row) or not of_things
        if is_declared and isinstance(name := getattr(member, "name", None), nodes.Name):
            yield name.text, member


def _written(layer: NamedLayer) -> Iterator[nodes.Node]:
    return _flat([*layer.declarations, *(node for data in layer.data for node in data.declarations)])


def declared_names(layer: NamedLayer, things: Iterable[str] = ()) -> dict[str, nodes.Node]:
    """`things` names those of its bases, which it may extend. Terms have names of their own, and are left out."""
    found: dict[str, nodes.Node] = {}
    things = set(things)
    for node in _written(layer):
        is_term = isinstance(node, nodes.Thing) and node.kind.text in ("term", "strategy")
        if isinstance(node, _HOLDERS):
            found.update(_members(node, isinstance(node, nodes.Thing) or node.name.text in things))
        declares = not (is_term or isinstance(node, nodes.Extend | nodes.ReplaceTodo | nodes.Constant))
        if declares and isinstance(name := getattr(node, "name", None), nodes.Name):
            found[name.text] = node
    return found


def parameter_names(layer: NamedLayer) -> set[str]:
    """An overlay's hooks and calls may use them."""
    declarations = [it for node in _written(layer) for it in (node, *(it for _, it in _members(node, False)))]
    lists = (getattr(it, "parameters", None) or getattr(it, "choices", None) or () for it in declarations)
    return {parameter.name.text for parameters in lists for parameter in parameters}


def released_names(rulebook: str) -> set[str] | None:
    path = RELEASED_NAMES / f"{rulebook}.txt"
    return set(path.read_text("utf-8").split()) if path.is_file() else None


def titles_of(layer: NamedLayer) -> list[str]:
    return [node.title.plain for node in _written(layer) if isinstance(node, nodes.Example | nodes.Invariant)]


def _removed_title(node: nodes.Node) -> str | None:
    return (
        node.target.plain if isinstance(node, nodes.Remove) and isinstance(node.target, nodes.Text) else None
    )


def _keep_released_tests(bundled: Sequence[NamedLayer], overlays: Sequence[NamedLayer]) -> None:
    """An overlay may remove an example that its base no longer has, and one that it is spared."""
    paths = {layer.name: RELEASED_NAMES / f"{layer.name}.titles.txt" for layer in bundled}
    released = {
        name: set(path.read_text("utf-8").splitlines()) for name, path in paths.items() if path.is_file()
    }
    known, kept = {title for titles in released.values() for title in titles}, set[str]()
    for layer in bundled:
        new = set(titles_of(layer)) - released[layer.name] if layer.name in released else set()
        known |= new
        layer.declarations = [
            node
            for node in layer.declarations
            if not (isinstance(node, nodes.Example | nodes.Invariant) and node.title.plain in new)
        ]
        kept = (kept | set(titles_of(layer))) - {_removed_title(node) for node in layer.declarations}
    left_out = known - {title for layer in bundled for title in titles_of(layer)}
    for layer in (*bundled, *overlays):
        gone = left_out if layer in bundled else known - kept
        layer.declarations = [node for node in layer.declarations if _removed_title(node) not in gone]


def _overrides(own: nodes.Node, base: nodes.Node, layer: NamedLayer) -> bool:
    """A method with the same parameters is taken to be written for the base's."""
    if not (
        isinstance(own, nodes.Value | nodes.Rule)
        and isinstance(base, nodes.Routine)
        and type(own) is type(base)
    ):
        return False
    holders = [node for node in _written(layer) if isinstance(node, nodes.Kind) and node.parent]
    is_method = any(own in _flat(holder.body) for holder in holders)
    return is_method and len(own.parameters or ()) == len(base.parameters or ())


def renamed(tree: Any, names: Mapping[str, str]) -> Any:
    """A copy, since parsed trees are shared."""
    if isinstance(tree, list):
        return [renamed(part, names) for part in tree]
    if isinstance(tree, nodes.Name):
        return replace(tree, text=names.get(tree.text, tree.text))
    if isinstance(tree, Column):
        return replace(tree, target=names.get(tree.target, tree.target))
    if isinstance(tree, nodes.Node):
        return replace(tree, **{name: renamed(part, names) for name, part in vars(tree).items()})
    return tree


def is_bundled(layer: NamedLayer) -> bool:
    return layer.folder.parent == bundled_folder()


def yield_new_names(layers: Sequence[NamedLayer]) -> None:
    bundled = [layer for layer in layers if is_bundled(layer)]
    overlays = [layer for layer in layers if layer not in bundled]
    if not (bundled and overlays):
        return
    _keep_released_tests(bundled, overlays)
    things = [node.name.text for layer in layers for node in _written(layer) if isinstance(node, nodes.Thing)]
    lists = {layer.name: released_names(layer.name) for layer in bundled}
    released = {name for names in lists.values() for name in names or ()}
    declared = [declared_names(layer, things) for layer in bundled if lists[layer.name] is not None]
    new = {name: node for names in declared for name, node in names.items() if name not in released}
    names = {
        name: f"{name}_"
        for layer in overlays
        for name, node in declared_names(layer, things).items()
        if name in new and not _overrides(node, new[name], layer)
    }
    for layer in bundled if names else ():
        layer.declarations, layer.renamed = renamed(layer.declarations, names), names
        for data in layer.data:
            data.declarations = renamed(data.declarations, names)
