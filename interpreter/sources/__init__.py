"""Finds a rulebook's files, and those of what it extends and uses, and reads them into syntax trees."""

from .finding import bundled_names, find
from .layers import Layer, read_layers

__all__ = ["Layer", "bundled_names", "find", "read_layers"]
