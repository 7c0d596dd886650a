"""What a rulebook may not exceed in play. These only ever rise."""

STEPS = 2_000_000
"""Calls and loop passes between two decisions."""
DEPTH = 400
THINGS = 100_000
LIST = 100_000
TEXT = 100_000
LARGEST_INT = 2**63 - 1
ODDS_STATES = 50_000


class RuleFault(Exception):
    """A rule did something impossible. The game adds the place and turns it into a `RuleError`."""


def too_many_steps() -> RuleFault:
    return RuleFault(f"The rules ran for more than {STEPS:,} steps with no decision. Does a loop never end?")


def too_deep() -> RuleFault:
    return RuleFault(f"Rules call each other more than {DEPTH} deep. Does a rule call itself without end?")


def too_long() -> RuleFault:
    return RuleFault(f"A list would hold more than {LIST:,} items.")
