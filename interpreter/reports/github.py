"""Workflow commands, which GitHub Actions shows as annotations on a pull request's lines."""

from ..diagnostics import Diagnostic, printable
from .places import repository_path

_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(diagnostic: Diagnostic) -> str:
    file, line, column = repository_path(diagnostic.file).as_posix(), diagnostic.line, diagnostic.column
    properties = {"file": file, "line": line, "endLine": line, "col": column}
    properties |= {"endColumn": column + diagnostic.span.width, "title": diagnostic.code}
    written = ",".join(f"{key}={str(value).translate(_IN_PROPERTIES)}" for key, value in properties.items())
    # The job's log shows the message alone, so it names the place too.
    message = f"{file}:{line}: {diagnostic.message}\n{diagnostic.hint}".rstrip()
    return printable(f"::{diagnostic.severity} {written}::{message.translate(_IN_MESSAGES)}")
