"""From text to a syntax tree in which every node knows its place."""

from .parser import Faults, parse_declarations, parse_expression

__all__ = ["Faults", "parse_declarations", "parse_expression"]
