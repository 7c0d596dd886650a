"""Turns a compiled rulebook into Python functions, through the `ast` module.

Whatever cannot pause becomes straight code; what can becomes resumable steps. A rulebook's text enters only as
constants: every name and attribute in the generated code comes from the templates here.
"""

from .linking import link

__all__ = ["link"]
