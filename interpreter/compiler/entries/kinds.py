"""Declares kinds, with their fields and zones, and global zones and variables."""

from ...compiled import PLAYER, THING, entries
from ...compiled.trees import Node
from ...diagnostics import Span, did_you_mean, fault
from ...syntax import nodes
from ..core.symbols import Kind, Stored
from ..core.types import BROKEN, NONE, Type
from ..core.unit import Unit, added
from .annotations import Bounds, lenient_type
from .things import label_of

_AUDIENCES: dict[str, entries.SeenBy] = {
    "all": "all",
    "everyone": "all",
    "owner": "owner",
    "nobody": "nobody",
}


def new_kind(unit: Unit, name: str, label: nodes.Text | None, parent: Kind | None, span: Span) -> Kind:
    entry = entries.Kind(name=name, label=label_of(label, name), parent=parent.index if parent else None)
    kind = Kind(name, span, added(unit.rulebook.kinds, entry), entry, parent)
    unit.kinds.append(kind)
    return kind


def declare_kinds(unit: Unit, written: list[nodes.Kind]) -> list[tuple[nodes.Kind, Kind]]:
    """Parents come first, wherever they are written."""
    by_name = {node.name.text: node for node in reversed(written)}
    done: dict[nodes.Kind, Kind] = {}

    def declare(node: nodes.Kind, below: tuple[nodes.Kind, ...]) -> Kind:
        if node not in done:
            parent = unit.kinds[THING] if unit.kinds else None
            with unit.recovering():
                parent = find_parent(node.parent, (*below, node)) if node.parent else parent
            done[node] = new_kind(unit, node.name.text, node.label, parent, node.span)
            unit.define(done[node])
        return done[node]

    def find_parent(name: nodes.Name, below: tuple[nodes.Kind, ...]) -> Kind:
        if name.text not in by_name:
            raise unit.unknown(
                name, f"There is no kind called `{name.text}`.", by_name, "Check its spelling."
            )
        if by_name[name.text] in below or len(below) > 50:
            raise fault(
                "circular-kind",
                f"`{below[-1].name.text}` ends up being its own parent.",
                name.span,
                "Remove one `is`.",
            )
        parent = declare(by_name[name.text], below)
        unit.refer(name, parent)
        if parent.index == PLAYER:
            raise fault(
                "wrong-sort", "All players are of one kind.", name.span, "Add to it with `extend Player:`."
            )
        return parent

    for node in written:
        declare(node, ())
    return list(done.items())


def _seen_by(unit: Unit, node: nodes.Field, kind: Kind | None) -> entries.SeenBy:
    for trait in node.traits or ():
        if not isinstance(trait, nodes.SeenBy):
            continue
        word = trait.audience.text
        if word not in _AUDIENCES:
            hint = did_you_mean(
                word, _AUDIENCES, "Write `all`, `owner` or `nobody`. For more, `adjust sees`."
            )
            unit.report("syntax", f"Nothing is `seen by {word}`.", trait.span, hint)
        elif word == "owner" and kind is None:
            unit.report(
                "misplaced", "What is global has no owner.", trait.span, "Declare it under `extend Player:`."
            )
        else:
            return _AUDIENCES[word]
    return "all"


def declare_zone(unit: Unit, node: nodes.Field, kind: Kind | None) -> Stored:
    content = lenient_type(unit, node.type_or_value, kind)
    if content.kind is None and content is not BROKEN:
        unit.report(
            "bad-type",
            "A zone holds things of a kind.",
            node.type_or_value.span,
            "Write `zone deck: Card`, with no brackets.",
        )
    for extra in [
        node.default,
        *[trait for trait in node.traits or () if not isinstance(trait, nodes.SeenBy)],
    ]:
        if extra:
            unit.report(
                "misplaced",
                "A zone starts empty, and only takes `seen by`.",
                extra.span,
                "Fill it with `move`.",
            )
    name, holder, held = (
        node.name.text,
        kind.index if kind else None,
        content.kind.index if content.kind else THING,
    )
    entry = entries.Zone(name, label_of(node.label, name), _seen_by(unit, node, kind), holder, held)
    type_ = Type("zone", (content,)) if content.kind else BROKEN
    return Stored(node.name.text, node.span, added(unit.rulebook.zones, entry), entry, "zones", type_, node)


def declare_stored(unit: Unit, node: nodes.Field, kind: Kind | None) -> Stored:
    """A field of `kind`, or a global variable."""
    bounds: Bounds = []
    type_ = lenient_type(unit, node.type_or_value, kind, bounds if kind else None)
    name, seen_by, at = node.name.text, _seen_by(unit, node, kind), unit.at(node.span)
    label = label_of(node.label, name)
    if kind is None:
        blank = Node("const", type=NONE.compiled)
        state = entries.State(name=name, label=label, seen_by=seen_by, type=type_.compiled, at=at, code=blank)
        return Stored(name, node.span, added(unit.rulebook.states, state), state, "states", type_, node)
    least, most = bounds or (None, None)
    field = entries.Field(
        name=name,
        label=label,
        seen_by=seen_by,
        type=type_.compiled,
        at=at,
        kind=kind.index,
        required=node.default is None and type_.tag != "maybe",
        min=least,
        max=most,
    )
    return Stored(name, node.span, added(unit.rulebook.fields, field), field, "fields", type_, node)
