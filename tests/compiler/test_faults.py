"""Each file in `faults/` marks its faulty lines with `#! code: words`. A missing fault and a surplus one both fail."""

import re
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("faults/*.rules")), ids=lambda path: path.stem
)
def test_faults_are_those_marked(path, faults_of):
    text = path.read_text(encoding="utf-8")
    marked = [
        (number, mark[1], mark[2].strip())
        for number, line in enumerate(text.split("\n"), 1)
        for mark in re.finditer(r"#! ([a-z-]+):?([^#]*)", line)
    ]
    faults = sorted(faults_of(text.encode()), key=lambda fault: (fault.line, fault.column))
    assert [(fault.line, fault.code) for fault in faults] == [(line, code) for line, code, _ in marked]
    for fault, (_, _, words) in zip(faults, marked, strict=True):
        assert words in f"{fault.message} {fault.hint}"
        assert fault.hint and fault.source_line in str(fault)
