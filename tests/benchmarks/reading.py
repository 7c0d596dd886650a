"""Prints a seeded game as one seat follows it, with each of its questions, for an author to read.

python tests/benchmarks/reading.py BOOK [SEED [DECISIONS [PLAYERS [OPTION=JSON...]]]]

The lines that start with `·` are details, which a player sees only on demand.
"""

import json
import random
import sys

import arbitre
from arbitre.memory import collect_seldom
from arbitre.presentation.questions import question
from arbitre.presentation.sight import Sight
from arbitre.presentation.story import Narrator

MOST_SHOWN = 8


def main(name, seed="1", decisions="200", players=None, *settings):
    collect_seldom()
    options = {key: json.loads(value) for key, _, value in (setting.partition("=") for setting in settings)}
    game = arbitre.load(name).new_game(players and int(players), int(seed), options)
    narrator, chooser = Narrator(game, 0), random.Random(int(seed))
    for left in reversed(range(int(decisions))):
        decision = game.decision
        if not (decision and left) or decision.seat == 0:
            for entry in narrator.news(game):
                print("    · " * entry["detail"] + "## " * (entry["kind"] == "phase") + entry["text"])
        if decision is None:
            return
        index = chooser.randrange(len(decision.options))
        if decision.seat == 0:
            asked = question(game, decision, Sight(game, 0), narrator.voice)
            labels = [
                it.label + f" ({it.note})" * bool(it.note) + " ✓" * (index in it.indexes)
                for it in asked.offers
            ]
            print(
                f"  >> {asked.so_far}{' › ' * bool(asked.so_far)}{asked.prompt}  [{' | '.join(labels[:MOST_SHOWN])}]"
            )
        game.choose(index)


if __name__ == "__main__":
    main(*sys.argv[1:])
