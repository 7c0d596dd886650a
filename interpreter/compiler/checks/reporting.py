"""Which diagnostics a run reports, and in what order."""

import re

from ...diagnostics import Diagnostic
from ..core.unit import Unit

MOST_REPORTED = 200
_ALLOWANCE = re.compile(r"#\s*allow\s+([a-z][-a-z]*)\s*(?::\s*(\S.*)?)?$")


def _silenced(unit: Unit, warning: Diagnostic) -> bool:
    """By `# allow CODE: reason`, at the end of its line or alone on the line above."""
    lines = warning.span.source.lines
    above = lines[warning.line - 2] if 1 < warning.line <= len(lines) else ""
    for line in (warning.source_line, above if above.lstrip().startswith("#") else ""):
        if (allowance := _ALLOWANCE.search(line.rstrip())) and allowance[1] == warning.code:
            if allowance[2]:
                return True
            hint = f"Write `# allow {warning.code}: why this is meant`."
            unit.report(
                "no-reason", "A warning is silenced only with a reason.", warning.span, hint, "warning"
            )
    return False


def reported(unit: Unit) -> list[Diagnostic]:
    """Warnings about a library or a base are left to its own check: an overlay cannot edit it."""
    found = unit.faults.diagnostics
    dropped = {
        id(it)
        for it in found[:]
        if it.severity == "warning" and (not unit.is_own(it.span) or _silenced(unit, it))
    }
    distinct = {(it.file, it.line, it.column, it.message): it for it in found if id(it) not in dropped}
    overflows = len(distinct) > MOST_REPORTED
    ordered = sorted(
        distinct.values(),
        key=lambda it: (
            overflows and it.severity != "error",
            id(it) not in unit.faults_in_reading,
            it.file,
            it.line,
            it.column,
        ),
    )
    if overflows:
        more, first = f"There are {len(ordered) - MOST_REPORTED} more faults.", ordered[MOST_REPORTED]
        ordered[MOST_REPORTED:] = [
            Diagnostic("too-many-faults", more, first.span, "Mend these first.", first.severity)
        ]
    return ordered
