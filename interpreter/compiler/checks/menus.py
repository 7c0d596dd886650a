"""A menu that no rule offers is most likely a slip: its actions can never be taken."""

from ..unit import Unit


def check(unit: Unit) -> None:
    offered = {
        code.ref
        for it in unit.sections["functions"]
        for code in it["code"].walk()
        if code.op in ("offer", "offers")
    }
    for event in unit.events:
        if event.sort == "menu" and event.index not in offered and not event.entry["anytime"]:
            hint = f"Write `offer {event.name} to …` in a phase, or mark it `anytime`."
            unit.report(
                "menu-never-offered",
                f"The menu `{event.name}` is never offered.",
                event.span,
                hint,
                "warning",
            )
