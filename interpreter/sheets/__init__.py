"""Reads users' files as text that remembers where it was written: YAML, CSV, XLSX and pasted tables."""

from .cells import Cell, Record
from .decoding import read_text
from .names import header_key, identifier
from .records import read_records
from .values import to_bool, to_int, to_real
from .yaml_tree import read_yaml

__all__ = [
    "Cell",
    "Record",
    "header_key",
    "identifier",
    "read_records",
    "read_text",
    "read_yaml",
    "to_bool",
    "to_int",
    "to_real",
]
