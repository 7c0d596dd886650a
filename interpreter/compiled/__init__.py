"""The compiled rulebook: one JSON document of declarations and small typed trees. It is data, never code."""

FORMAT = "arbitre-rulebook"
FORMAT_VERSION = 1
LANGUAGE_VERSION = 1
MOST_THINGS = 100_000

# Every rulebook starts with these kinds and events, at these places.
THING, PLAYER, EFFECT, ROW, ACTION = range(5)
ROLL, MOVE, ROW_OF, DECIDER, SEES = range(5)

ACTION_HEADER = 5
"""An action's or row's arguments start with `this`, `player`, its holder, kept locals and menu arguments."""
