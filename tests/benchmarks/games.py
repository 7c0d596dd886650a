"""Random games beside OpenSpiel's, each through its public Python API: `python tests/benchmarks/games.py [NAME...]`.

Needs the `bench` extra. The two sides take turns in short rounds, timed in processor time, and each keeps its
best round. On both, a decision is a player's choice among two or more options. Exits with 1 if a target is missed.
"""

import gc
import random
import sys
import time
import tracemalloc

import arbitre
import open_spiel.python.games  # noqa: F401 (registers the games written in Python)
import pyspiel
from arbitre.sources import bundled_names

ROUNDS, SECONDS = 7, 0.4
PAUSED_BYTES = 200_000
DOMINOES = "python_block_dominoes"
# Our rulebook, its players, the peer, what is counted, and the least ratio wanted.
CASES = [
    ("tictactoe", 2, "python_tic_tac_toe", "games", 5),
    ("tictactoe", 2, "tic_tac_toe", "games", None),
    ("kuhn", 2, "python_kuhn_poker", "games", 1.5),
    ("xiii", 3, DOMINOES, "decisions", 1),
    ("baston", 3, DOMINOES, "decisions", 0.25),
    ("complots", 4, DOMINOES, "decisions", 1),
    ("simulacres", 3, DOMINOES, "decisions", 1),
    ("transport", 2, DOMINOES, "decisions", 0.1),
]


def ours(name, players):
    book = arbitre.load(name)

    def play(seed, chooser):
        game, decisions = book.new_game(players=players, seed=seed), 0
        while not game.over:
            game.choose(int(chooser() * len(game.decision.options)))
            decisions += 1
        return decisions

    return play


def theirs(name):
    peer = pyspiel.load_game(name)

    def play(seed, chooser):
        state, decisions = peer.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                # Chance is uniform in all of these games.
                outcomes = state.chance_outcomes()
                state.apply_action(outcomes[int(chooser() * len(outcomes))][0])
            else:
                actions = state.legal_actions()
                decisions += len(actions) > 1
                state.apply_action(actions[int(chooser() * len(actions))])
        return decisions

    return play


def rates(play, games=None):
    """Every round plays the same games, so that the best one is not merely the luckiest."""
    chooser, played, decisions, started = random.Random(1).random, 0, 0, time.process_time()
    while played < games if games else played < 5 or time.process_time() - started < SECONDS:
        decisions += play(played, chooser)
        played += 1
    seconds = time.process_time() - started
    return {"games": played / seconds, "decisions": decisions / seconds, "played": played}


def best_rates(sides, unit):
    sizes = [rates(play)["played"] for play in sides]
    rounds = [
        [rates(play, size)[unit] for play, size in zip(sides, sizes, strict=True)] for _ in range(ROUNDS)
    ]
    return [max(side) for side in zip(*rounds, strict=True)]


def paused_bytes():
    """The most that a four-player game of XIII holds beyond its rulebook, at its last decision."""
    book, sizes = arbitre.load("xiii"), []
    for seed in [*range(10)] * 2:  # The first pass fills what games share.
        gc.collect()
        tracemalloc.start()
        game, chooser, size = book.new_game(players=4, seed=seed), random.Random(seed), 0
        while not game.over:
            size = tracemalloc.get_traced_memory()[0]
            game.choose(chooser.randrange(len(game.decision.options)))
        tracemalloc.stop()
        sizes.append(size)
    return max(sizes[10:])


def main(names):
    missed = False
    for name, players, peer, unit, target in CASES:
        if name in (names or bundled_names()):
            mine, other = best_rates([ours(name, players), theirs(peer)], unit)
            verdict = "" if target is None else f" (target {target}×{', MISSED' * (mine < target * other)})"
            missed |= "MISSED" in verdict
            print(f"{name}: {mine:,.0f} {unit}/s; {peer}: {other:,.0f}; {mine / other:.2f}×{verdict}")
    if not names or "xiii" in names:
        size = paused_bytes()
        missed |= size >= PAUSED_BYTES
        print(f"A paused game of xiii: {size / 1000:.0f} kB (target under {PAUSED_BYTES // 1000} kB)")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
