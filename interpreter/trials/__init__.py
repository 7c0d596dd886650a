"""Puts a rulebook to the test: its examples, exact odds, invariants and coverage."""

from .examples import Outcome, run_examples
from .invariants import check_invariants

__all__ = ["Outcome", "check_invariants", "run_examples"]
