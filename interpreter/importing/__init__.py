"""Turns the tables and card lists that people already keep into rules text."""

from .cards import kind_text, read_cards
from .tables import Table, read_table, read_tables

__all__ = ["Table", "kind_text", "read_cards", "read_table", "read_tables"]
