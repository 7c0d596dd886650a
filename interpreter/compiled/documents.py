"""Reads and writes the JSON files that arbitre makes, and holds them to their schemas."""

import json
import math
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jsonschema_rs

from ..diagnostics import RulebookError, Source, Span, fault

LARGEST_FILE = 200_000_000


@cache
def schema(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(files("arbitre.schemas").joinpath(f"{name}.schema.json").read_bytes())
    return loaded


@cache
def _validator(name: str) -> Any:
    return jsonschema_rs.validator_for(schema(name))


def is_valid(document: Any, name: str) -> bool:
    return bool(_validator(name).is_valid(document))


def damaged(path: str, what: str, detail: str) -> RulebookError:
    hint = (
        "Compile it again from its sources." if what == "compiled rulebook" else "Use an earlier copy of it."
    )
    return fault("damaged-file", f"This {what} is damaged: {detail}", Span(Source(path)), hint)


def enforce(document: Any, name: str, path: str, what: str) -> None:
    try:
        _validator(name).validate(document)
    except jsonschema_rs.ValidationError as error:
        place = "/".join(map(str, error.instance_path)) or "the top"
        detail = error.message if len(error.message) < 200 else f"… {error.message[-160:]}"
        raise damaged(path, what, f"at {place}, {detail}.") from None
    except (ValueError, RecursionError):
        raise damaged(path, what, "it is nested too deeply, or holds broken text.") from None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        _refuse_constant(text)
    return number


def read_json(path: Path, what: str, mend: Callable[[bytes], bytes] = bytes) -> Any:
    span = Span(Source(str(path)))
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise fault(
                "file-too-large", f"This file is over {LARGEST_FILE:,} bytes.", span, f"Is it a {what}?"
            )
        if not path.is_file():
            raise fault(
                "unreadable-file", "This is not an ordinary file.", span, f"Give the path of a {what}."
            )
        return json.loads(mend(path.read_bytes()), parse_constant=_refuse_constant, parse_float=_finite)
    except OSError as error:
        raise fault(
            "unreadable-file", f"Cannot read this file: {error.strerror}.", span, "Check the path."
        ) from None
    except json.JSONDecodeError as error:
        span = span._replace(line=error.lineno, column=error.colno)
        hint = "It may have been cut short, or be some other file."
        raise fault("damaged-file", f"This is not a {what}: it is not valid JSON.", span, hint) from None
    except (ValueError, RecursionError):
        raise damaged(str(path), what, "it is not valid JSON.") from None


def to_text(document: Any) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
