"""What a catalogue calls the holes of a text: their expressions, as the rules write them."""

from collections.abc import Sequence

from ...syntax import nodes

_LEFT_OUT = "…"


def _operand(node: nodes.Node) -> str:
    return f"({_written(node)})" if isinstance(node, nodes.Binary) else _written(node)


def _written(node: nodes.Node) -> str:
    """Long forms are cut short, and so are texts, which a translator would be tempted to translate in place."""
    match node:
        case nodes.Name():
            return node.text
        case nodes.Number():
            return str(node.value)
        case nodes.Member():
            return f"{_operand(node.target)}.{node.name.text}"
        case nodes.Index():
            return f"{_operand(node.target)}[{_written(node.key)}]"
        case nodes.Call():
            return f"{_written(node.target)}({', '.join(map(_written, node.arguments))})"
        case nodes.Argument():
            return f"{node.name.text}: {_written(node.value)}" if node.name else _written(node.value)
        case nodes.Unary():
            return f"{node.operator}{' ' * node.operator.isalpha()}{_operand(node.operand)}"
        case nodes.Binary():
            return f"{_operand(node.left)} {node.operator} {_operand(node.right)}"
        case nodes.Conditional():
            return f"{_written(node.then)} if {_written(node.condition)} else {_written(node.otherwise)}"
    return _LEFT_OUT


def holes_in(text: nodes.Text) -> list[str]:
    return [_written(part) for part in text.parts if not isinstance(part, str)]


def shared_names(spellings: Sequence[Sequence[str]]) -> list[str]:
    """Names for the holes of texts that have the same words, and so share one translation.

    They are those of the first text. Two holes keep the same name only if they are the same in every text.
    """
    names: list[str] = []
    columns = list(zip(*spellings, strict=True))
    for place, column in enumerate(columns):
        if column in columns[:place] and _LEFT_OUT not in "".join(column):
            names.append(names[columns.index(column)])
        else:
            names.append(f"{column[0]} #{place + 1}" if column[0] in names else column[0])
    return names
