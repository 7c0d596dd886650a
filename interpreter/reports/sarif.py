"""SARIF 2.1.0, for code scanning."""

import os
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from ..diagnostics import Diagnostic
from .places import repository_path

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def _literal(text: str) -> str:
    """SARIF would read `{0}` as a placeholder, and `[words](target)` as a link."""
    return re.sub(r"\[([^][]*)\](?=\()", r"\\[\1\\]", text.replace("{", "{{").replace("}", "}}"))


def _location(diagnostic: Diagnostic) -> dict[str, Any]:
    path = repository_path(diagnostic.file)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {"startLine": diagnostic.line, "startColumn": diagnostic.column}
    region["endColumn"] = diagnostic.column + diagnostic.span.width
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def sarif_log(diagnostics: Sequence[Diagnostic]) -> dict[str, Any]:
    codes = sorted({diagnostic.code for diagnostic in diagnostics})
    rules = [
        {"id": code, "shortDescription": {"text": code.replace("-", " ").capitalize()}} for code in codes
    ]
    results = [
        {
            "ruleId": diagnostic.code,
            "ruleIndex": codes.index(diagnostic.code),
            "level": diagnostic.severity,
            "message": {"text": _literal(f"{diagnostic.message} {diagnostic.hint}".rstrip())},
            "locations": [_location(diagnostic)],
        }
        for diagnostic in diagnostics
    ]
    tool = {"driver": {"name": "arbitre", "version": version("arbitre"), "rules": rules}}
    run = {"tool": tool, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
