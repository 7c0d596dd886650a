"""Puts a rulebook to the test: its examples, exact odds, invariants and simulated games."""

from .examples import Outcome, run_examples
from .invariants import check_invariants
from .simulation import Report, simulate

__all__ = ["Outcome", "Report", "check_invariants", "run_examples", "simulate"]
