"""The templates. In their names `.txt` keeps tools from taking them for the real thing."""

from importlib.resources import files
from string import Template

Files = dict[str, bytes]
"""A folder's contents, by path."""


def filled(template: str, **values: str) -> bytes:
    text = files("arbitre.scaffold").joinpath("templates", f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(values).encode()
