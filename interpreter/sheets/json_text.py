"""JSON is read as YAML, which it nearly is. This deals with the rest."""

import json
import re

from ..diagnostics import RulebookError, Source, Span, fault

_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
_UNSPELLABLE = re.compile(
    r"\\u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)|\\.|([\x7f-\x9f\ufffe\uffff])", re.ASCII
)


def as_yaml(text: str) -> str:
    """JSON spells an emoji as two escapes, each half of it, and YAML as one. Most columns stay where they were."""

    def sign(found: re.Match[str]) -> str:
        if found[3]:
            return f"\\u{ord(found[3]):04x}"
        if not found[1] or not re.fullmatch("[0-9a-fA-F]+", found[1] + found[2]):
            return found[0]
        return f"\\U{ord(bytes.fromhex(found[1] + found[2]).decode('utf-16-be')):08x}"

    return _STRING.sub(lambda string: _UNSPELLABLE.sub(sign, string[0]).ljust(len(string[0])), text)


def json_fault(source: Source) -> RulebookError | None:
    """What is wrong with a JSON file, in JSON's terms."""
    if not source.path.lower().endswith(".json"):
        return None
    try:
        json.loads("\n".join(source.lines), parse_int=str)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"This is not valid JSON: {cause[0].lower()}{cause[1:]}."
        hint = "Look for a missing comma, quote or bracket, here or just above."
        if error.doc.startswith(("//", "/*"), error.pos):
            message, hint = "This is not valid JSON, which has no comments.", "Remove the comment."
        return fault("json-syntax", message, Span(source, error.lineno, error.colno), hint)
    except RecursionError:
        pass
    return None
