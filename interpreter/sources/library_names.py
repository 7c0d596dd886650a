"""A library's helpers start with `_`. They are given names that nobody can type, so they never clash with a user's."""

from dataclasses import replace
from typing import Any

from ..syntax import nodes

PREFIX = "library "


def with_private_names(tree: Any) -> Any:
    """A copy, since parsed trees are shared."""
    if isinstance(tree, list):
        return [with_private_names(part) for part in tree]
    if isinstance(tree, nodes.Name):
        return replace(tree, text=PREFIX + tree.text) if tree.text.startswith("_") else tree
    if isinstance(tree, nodes.Node):
        return replace(tree, **{name: with_private_names(part) for name, part in vars(tree).items()})
    return tree
