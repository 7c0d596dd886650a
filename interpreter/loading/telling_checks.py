"""A `tell` is worked out on the printed game, so what it says of anything that play changes would be wrong."""

from ..compiled.operations import Nature
from ..compiled.survey import Survey
from ..compiled.trees import Node
from ..compiler.core.unit import Unit

_HARMLESS = ("veil", "veil_by", "text", "zone_owner", "zone_of")


def _reads_what_changes(node: Node, survey: Survey) -> bool:
    if node.op in ("field", "veil_field"):
        return node.ref in survey.assigned
    return node.op not in _HARMLESS and survey.nature(node) >= Nature.READS


def check(unit: Unit, survey: Survey) -> None:
    for telling in unit.rulebook.display.tellings:
        body = unit.rulebook.functions[telling.function].code
        if telling.topic not in ("choice", "option") and any(
            _reads_what_changes(node, survey) for node in body.walk()
        ):
            message = "This `tell` reads something that play changes, but it only knows first values."
            hint = (
                "Name only its parameters and what is printed on them. For the rest, write `say` in the rule."
            )
            unit.report("tell-reads-play", message, unit.order[id(telling)], hint, "warning")
