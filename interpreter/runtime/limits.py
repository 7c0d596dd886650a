"""What a rulebook may not exceed in play. These only ever rise."""

from .. import compiled

STEPS = 2_000_000
"""Calls and loop passes between two decisions."""
WORK = 40_000_000
"""Between two decisions, for the steps that go through many items, hooks or effects. A unit is about one item."""
WORK_OF_A_STEP = 10
"""For an item that the runtime looks into, which is about as slow as a step."""
WORK_OF_A_REMEMBERED_STEP = 4
SETUP_STEPS = 5_000_000
"""For all the formulas of a game's first state together."""
DEPTH = 400
THINGS = compiled.MOST_THINGS
LIST = compiled.LONGEST_LIST
NESTED_ITEMS = 1_000_000
"""In a list or map of lists or maps, at all depths together."""
CELLS = 5_000_000
"""Things times their fields."""
HISTORY = 5_000_000
TEXT = 100_000
LARGEST_INT = compiled.LARGEST_INT
ODDS_STATES = 50_000


class RuleFault(Exception):
    """A rule did something impossible. The game adds the place and turns it into a `RuleError`."""


class NoOwner(RuleFault):
    """A rule used an owner, or a thing's zone, that is `none`."""


def too_many_steps() -> RuleFault:
    return RuleFault(f"The rules ran for more than {STEPS:,} steps with no decision. Does a loop never end?")


def too_much_work() -> RuleFault:
    return RuleFault(
        f"The rules' steps did more than {WORK:,} units of work with no decision. Does a loop never end?"
    )


def too_deep() -> RuleFault:
    return RuleFault(f"Rules call each other more than {DEPTH} deep. Does a rule call itself without end?")


def too_long() -> RuleFault:
    return RuleFault(f"A list would hold more than {LIST:,} items.")
