"""Finds a rulebook's files, and those of what it extends and uses, and reads them into syntax trees."""

from .finding import bundled_names, find

__all__ = ["bundled_names", "find"]
