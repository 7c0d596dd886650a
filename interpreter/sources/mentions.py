"""Lets the rules settle two guesses about a rulebook's files.

A row that looks like a banner or a total is a thing after all if the rules name it. An option whose default is `non`
is a text after all if the rules use it as one.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from ..compiled.entries import FLAG_WORDS
from ..syntax import nodes
from .data import DataFile
from .manifest import Manifest


class _Layer(Protocol):
    manifest: Manifest | None
    declarations: list[nodes.Node]
    data: list[DataFile]


def heed_mentions(layers: Sequence[_Layer]) -> None:
    files = [data for layer in layers for data in layer.data]
    manifests = [layer.manifest for layer in layers if layer.manifest]
    if not any(data.set_aside for data in files) and not any(
        manifest.guessed_flags for manifest in manifests
    ):
        return
    written = [*(layer.declarations for layer in layers), *(data.declarations for data in files)]
    parents = dict(_walk(written))
    used = _undeclared_names(parents)
    for data in files:
        data.restore(used)
    texts = _options_used_as_text(parents)
    for manifest in manifests:
        manifest.keep_as_text(texts)


def _walk(parts: Iterable[object]) -> Iterator[tuple[nodes.Node, nodes.Node | None]]:
    """Each node, with the one that holds it."""
    pending: list[tuple[object, nodes.Node | None]] = [(part, None) for part in parts]
    while pending:
        part, above = pending.pop()
        if isinstance(part, nodes.Node):
            yield part, above
            pending += [(inner, part) for inner in vars(part).values()]
        elif isinstance(part, list):
            pending += [(inner, above) for inner in part]


def _undeclared_names(parents: dict[nodes.Node, nodes.Node | None]) -> set[str]:
    """The names that the rules use, and that no declaration, parameter or local of theirs explains."""
    used, declared = set(), set()
    for node, parent in parents.items():
        if not isinstance(node, nodes.Name):
            continue
        above = parents[parent] if parent else None
        is_replaced, is_global = isinstance(above, nodes.Replace), isinstance(above, nodes.Zone | nodes.State)
        if getattr(parent, "name", None) is not node or isinstance(parent, nodes.Extend) or is_replaced:
            used.add(node.text)
        elif is_global or not isinstance(parent, nodes.Member | nodes.Argument | nodes.Field | nodes.House):
            declared.add(node.text)
    return used - declared


def _options_used_as_text(parents: dict[nodes.Node, nodes.Node | None]) -> set[str]:
    """Those that are never tested as a condition, in rules that spell out `"oui"` or pass the option on."""
    uses: dict[str, list[nodes.Node]] = {}
    for node in parents:
        if (
            isinstance(node, nodes.Member)
            and isinstance(node.target, nodes.Name)
            and node.target.text == "options"
        ):
            uses.setdefault(node.name.text, []).append(node)
    spells_one = any(isinstance(node, nodes.Text) and node.plain.lower() in FLAG_WORDS for node in parents)
    return {
        name
        for name, found in uses.items()
        if not any(_is_tested(node, parents[node]) for node in found)
        and (spells_one or any(_wants_text(parents[node]) for node in found))
    }


def _is_tested(node: nodes.Node, parent: nodes.Node | None) -> bool:
    if isinstance(parent, nodes.Binary):
        sides = (parent.left, parent.right)
        return parent.operator in ("and", "or") or any(
            getattr(it, "text", "") in ("true", "false") for it in sides
        )
    return isinstance(parent, nodes.Unary) or any(
        getattr(parent, part, None) is node for part in ("condition", "guard")
    )


def _wants_text(parent: nodes.Node | None) -> bool:
    types = (getattr(parent, part, None) for part in ("returns", "annotation", "type_or_value", "type"))
    return isinstance(parent, nodes.Say | nodes.Binary) or any(
        getattr(it, "text", "") == "text" for it in types
    )
