"""How much a file may hold. docs/importing.md states the same figures."""

from ..diagnostics import RulebookError, Span, fault

FILE_BYTES = 8 * 2**20
UNZIPPED_BYTES = 32 * 2**20
LINES = 200_000
ROWS = 50_000
COLUMNS = 500
CELLS = 500_000
YAML_DEPTH = 40
EXPANDED_CHARACTERS = 16_000_000
REPORTED_FAULTS = 20


def too_large(what: str, span: Span) -> RulebookError:
    hint = "Remove what the game does not need, or split the file."
    return fault("file-too-large", f"This file is past the limit of {what}.", span, hint)


def check_size(rows: int, columns: int, cells: int, span: Span) -> None:
    for count, limit, what in ((rows, ROWS, "rows"), (columns, COLUMNS, "columns"), (cells, CELLS, "cells")):
        if count > limit:
            raise too_large(f"{limit:,} {what}", span)
