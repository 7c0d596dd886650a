"""How much faster two workers simulate than one. See docs/speed.md.

python tests/benchmarks/workers.py [BOOK [GAMES]]
"""

import statistics
import sys

import arbitre
from arbitre.playtesting import Plan, simulate

ROUNDS = 3
TARGET = 1.7


def main(name="starter", games=5000):
    book = arbitre.load(name)
    plan = Plan(book, ["random"] * book.players[0])
    simulate(plan, 20)  # Rules are turned into Python when first called.
    ratios = []
    for _ in range(ROUNDS):
        one, two = (simulate(plan, int(games), jobs=jobs) for jobs in (1, 2))
        assert one.tally == two.tally and one.games == int(games)
        ratios.append(one.seconds / two.seconds)
        print(
            f"{name}, {one.games:,} games: {one.seconds:.2f} s with one worker, {two.seconds:.2f} s with two"
        )
    print(
        f"Two workers give {statistics.median(ratios):.2f}× one (median of {ROUNDS}). The target is {TARGET}×."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
