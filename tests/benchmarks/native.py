"""The native engine beside OpenSpiel and the Python engine: `python tests/benchmarks/native.py [PART...]`.

The parts are `peers`, `playouts`, `work`, `loading` and `memory`. It needs the `bench` extra. The two sides of a ratio
take turns on one core, timed in processor time, and each keeps its best round. Exits with 1 if a target is missed.
"""

import gc
import os
import random
import resource
import subprocess
import sys
import tempfile
import time

import arbitre
from arbitre import native
from arbitre.native.tables import new_table
from arbitre.playtesting import Plan, learn, playouts, simulate

ROUNDS = 5
# A rulebook, its players, and the games of a round.
FIVE = [("xiii", 3, 60), ("complots", 4, 150), ("simulacres", 3, 50), ("transport", 2, 12), ("baston", 3, 4)]
PEERS = [("tictactoe", "tic_tac_toe", 20_000), ("connect_four", "connect_four", 8_000)]
SHORT = {"xiii": {}, "baston": {"tours_max": 20}}
# `ru_maxrss` would hold this process's own peak, which a child inherits.
PEAK = (
    "import arbitre; from arbitre.playtesting import playouts;"
    "playouts(arbitre.load('xiii'), {}, 3, engine='native'); "
    "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
)


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def best_rates(*sides, rounds=ROUNDS):
    """Each side gives how much it has done."""
    rates = [[done / seconds for done, seconds in map(timed, sides)] for _ in range(rounds)]
    return [max(column) for column in zip(*rates, strict=True)]


def report(what, ratio, target, detail, at_most=False):
    is_met = target is None or (ratio <= target if at_most else ratio >= target)
    wanted = (
        "" if target is None else f" (target {target}{' at most' * at_most}{'' if is_met else ': MISSED'})"
    )
    print(f"{what}: {ratio:.3g}x{wanted}; {detail}", flush=True)
    return is_met


def driven_from_python(game, games):
    chooser, decisions = random.Random(1).random, 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()
            decisions += len(actions) > 1
            state.apply_action(actions[int(chooser() * len(actions))])
    return decisions


def beside_a_peer(name, peer, games):
    import pyspiel

    book, game = arbitre.load(name), pyspiel.load_game(peer)
    bots, decisions = (
        [pyspiel.make_uniform_random_bot(seat, 1) for seat in (0, 1)],
        driven_from_python(game, games),
    )

    def wholly_in_cpp():
        for seed in range(games):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return decisions  # It does not count them, and random games are as long on average.

    ours, driven, whole = best_rates(
        lambda: playouts(book, games, 2, engine="native").decisions,
        lambda: driven_from_python(game, games),
        wholly_in_cpp,
    )
    yield report(
        f"{name} against {peer} from Python", ours / driven, 1, f"{ours:,.0f} and {driven:,.0f} a second"
    )
    yield report(
        f"{name} against evaluate_bots", ours / whole, None, f"{ours:,.0f} and {whole:,.0f} a second"
    )


def peers():
    for case in PEERS:
        yield from beside_a_peer(*case)


def on_both(what, target, work, rounds):
    """`work` takes an engine, and does the same on each."""

    def side(engine):
        def run():
            with native.insisting(engine):
                return work()

        return run

    fast, slow = best_rates(side("native"), side("python"), rounds=rounds)
    return report(what, fast / slow, target, f"{fast:,.1f} and {slow:,.1f} a second")


def random_play():
    for name, players, games in FIVE:
        book = arbitre.load(name)
        yield on_both(f"playouts of {name}", 20, lambda: playouts(book, games, players).decisions, ROUNDS)  # noqa: B023


def work_on(name, games, lessons):
    book, options = arbitre.load(name), SHORT[name]
    yield on_both(f"simulate {name}", 10, lambda: simulate(Plan(book, ["random"] * 3), games).decisions, 3)
    yield on_both(f"learn {name}", 10, lambda: learn(book, lessons, 2, options) and lessons, 2)
    yield on_both(
        f"mcts on {name}", 10, lambda: simulate(Plan(book, ["mcts:8", "random"], options), 1).decisions, 2
    )


def work():
    yield from work_on("xiii", 40, 64)
    yield from work_on("baston", 2, 16)


def loading():
    with tempfile.TemporaryDirectory() as cache:
        variables, before = (
            os.environ | {"XDG_CACHE_HOME": cache},
            resource.getrusage(resource.RUSAGE_CHILDREN),
        )
        subprocess.run(
            [sys.executable, "-m", "arbitre", "check", "baston"],
            env=variables,
            capture_output=True,
            check=True,
        )
        check = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    book = arbitre.load("baston")
    book.first_state(3)
    gc.collect()  # Or it may be charged for what the earlier parts have left.
    _, seconds = timed(lambda: new_table(book, 3, {}, "native"))
    yield report(
        "loading baston, of a first check", seconds / check, 0.1, f"{seconds:.2f} s and {check:.1f} s", True
    )


def memory():
    arbitre.load("xiii")  # So that neither side compiles it.
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", PEAK.format(games)])) for games in (1_000, 100_000)
    )
    yield report(
        "memory of 100,000 games of xiii, against 1,000", many / few, 1.2, f"{many:,} and {few:,} kB", True
    )


PARTS = {"peers": peers, "playouts": random_play, "work": work, "loading": loading, "memory": memory}

if __name__ == "__main__":
    results = [is_met for part in sys.argv[1:] or PARTS for is_met in PARTS[part]()]
    sys.exit(not all(results))
