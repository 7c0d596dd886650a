"""An expression in a few signs, for a message that must say which one it means."""

from . import nodes


def spelling(node: nodes.Node) -> str | None:
    """Names, and what follows them after dots and in brackets. None for any other expression."""
    if isinstance(node, nodes.Name):
        return node.text
    if not isinstance(node, nodes.Member | nodes.Index | nodes.Call):
        return None
    target = spelling(node.target) or "…"
    if isinstance(node, nodes.Member):
        return f"{target}.{node.name.text}"
    if isinstance(node, nodes.Index):
        return f"{target}[{_inner(node.key)}]"
    return f"{target}({', '.join(_inner(argument.value) for argument in node.arguments)})"


def _inner(node: nodes.Node) -> str:
    return str(node.value) if isinstance(node, nodes.Number) else spelling(node) or "…"
