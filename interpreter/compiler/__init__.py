"""From syntax trees to a compiled rulebook.

`merging` folds overlays into one list of declarations. `declaring` gives every name its meaning and type, so
that declarations may come in any order. `defining` then checks each body and lowers it in the same pass: an
expression is handed the type that is expected of it, if one is, and gives back typed `Code` with no sugar left.
A fault raises, and is caught at its statement, so one run reports all the statements that have one. `checks`
holds what can only be seen on the linked whole.
"""

from .pipeline import Analysis, analyse, compile_folder

__all__ = ["Analysis", "analyse", "compile_folder"]
