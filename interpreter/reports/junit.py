"""JUnit XML, which most CI services show as a list of tests."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from ..diagnostics import Span, printable
from .places import repository_path


class Case(NamedTuple):
    name: str
    span: Span
    verdict: str = ""
    """`failure`, `error`, or nothing if it passed."""
    details: str = ""
    seconds: float = 0


def _allowed(text: str) -> str:
    """XML has no way to write control characters and these two, even escaped."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))


def junit_report(name: str, cases: Sequence[Case]) -> str:
    verdicts = [case.verdict for case in cases]
    counts = {"tests": len(cases), "failures": verdicts.count("failure"), "errors": verdicts.count("error")}
    summary = {key: str(count) for key, count in counts.items()}
    summary |= {"name": _allowed(name), "time": f"{sum(case.seconds for case in cases):.3f}"}
    root = ElementTree.Element("testsuites", summary)
    suite = ElementTree.SubElement(root, "testsuite", summary, skipped="0")
    for case in cases:
        file = _allowed(repository_path(case.span.source.path).as_posix())
        described = {"name": _allowed(case.name), "classname": file.removesuffix(".rules").replace("/", ".")}
        described |= {"file": file, "line": str(case.span.line), "time": f"{case.seconds:.3f}"}
        element = ElementTree.SubElement(suite, "testcase", described)
        if case.verdict:
            details = _allowed(case.details)
            ElementTree.SubElement(element, case.verdict, message=details.partition("\n")[0]).text = details
    ElementTree.indent(root)
    # ASCII with character references survives any console's encoding.
    body = ElementTree.tostring(root, "us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'
