"""The compiled rulebook: declarations and small typed trees. It is data, never code.

On disk it is one JSON document. `verifying` checks one that comes from a file, and `rulebook` decodes it, once, into
the typed `entries` and `trees` that everything else reads. `call_graph` and `survey` say what follows from them.
"""

FORMAT = "arbitre-rulebook"
FORMAT_VERSION = 1
LANGUAGE_VERSION = 1
MOST_THINGS = 100_000
LONGEST_LIST = 100_000
LARGEST_INT = 2**63 - 1

# Every rulebook starts with these kinds and events, at these places.
THING, PLAYER, EFFECT, ROW, ACTION = range(5)
ROLL, MOVE, ROW_OF, DECIDER, SEES = range(5)

ACTION_HEADER = 5
"""An action's or row's arguments start with `this`, `player`, its holder, kept locals and menu arguments."""
