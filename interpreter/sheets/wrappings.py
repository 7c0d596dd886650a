"""What may be wrapped round a file's content: a code fence, or the settings at the top of a Markdown note."""

import re

_CLOSERS = {"---": ("---", "..."), "+++": ("+++",)}
_SETTING = re.compile(r"(?P<key>[^\W\d][\w -]*?) *[:=](?: +(?P<value>.*))?")
_CONTINUATION = re.compile(r"[\s#\[\]]|- |$")
_TITLE_KEYS = ("title", "titre", "name", "nom")
_DICE_KEYS = ("dice", "dés", "des", "roll")
_LONGEST = 500


def blank_code_fence(lines: list[str]) -> None:
    """Text copied from a chat or a forum may still be wrapped in ``` lines."""
    last = next((at for at in range(len(lines) - 1, 0, -1) if lines[at].strip()), 0)
    if last and lines[0].startswith("```") and lines[last].strip() == "```":
        lines[0] = lines[last] = ""


def blank_front_matter(lines: list[str]) -> None:
    """Empties its lines, but for the title, which becomes a heading, and the dice."""
    start = next((at for at, line in enumerate(lines) if line.strip()), 0)
    closers = _CLOSERS.get(lines[start].strip(), ())
    below = range(start + 1, min(len(lines), start + _LONGEST))
    end = next((at for at in below if lines[at].rstrip() in closers), None)
    if end is None or not any(map(str.strip, lines[end + 1 :])):
        return
    settings = {at: _SETTING.fullmatch(lines[at][:1000].rstrip()) for at in range(start + 1, end)}
    if not any(settings.values()) or not all(
        it or _CONTINUATION.match(lines[at]) for at, it in settings.items()
    ):
        return
    lines[start] = lines[end] = ""
    for at, setting in settings.items():
        key, value = (setting["key"].lower(), (setting["value"] or "").strip("\"' ")) if setting else ("", "")
        lines[at] = f"# {value}" if value and key in _TITLE_KEYS else value if key in _DICE_KEYS else ""
