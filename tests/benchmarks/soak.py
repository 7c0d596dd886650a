"""Many random games across players and options: `python tests/benchmarks/soak.py CASE [GAMES [FIRST_SEED]]`.

Game n has the seed n, which also picks its players and options. In even games all options are equally likely. In odd
ones each label gets a random weight for the whole game, so that players persist, and reach what takes many like
choices. Invariants are checked at every tenth decision and at the end.
Exits with 1 if a game breaks a rule or an invariant, or does not end.
"""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

import arbitre
from arbitre.memory import collect_seldom
from arbitre.playing import started, state_of
from arbitre.trials import check_invariants

MOST_DECISIONS = 200_000
WEIGHTS = (1, 4, 16)
BASTON = Path(__file__).with_name("baston_endings")
# The rulebook, its games, and the values that each option takes. Other options take any of their choices.
CASES = {
    "baston_levels": (BASTON, 1000, {"niveau": range(1, 11)}),
    "baston_top": (BASTON, 1000, {}),
    "complots": ("complots", 500, {}),
    "simulacres": ("simulacres", 500, {}),
    "transport": ("transport", 500, {"décors": range(10, 17)}),
    "xiii": ("xiii", 500, {}),
}


def new_game(book, seed, varied, chooser):
    choices = {it.name: it.choices or [False, True] * (it.type == "bool") for it in book.rulebook.options}
    while True:
        options = {name: chooser.choice(values) for name, values in (choices | varied).items() if values}
        try:
            return book.unstarted_game(chooser.choice(book.players), seed, options)
        except arbitre.SetupError:
            continue  # These players and options do not go together.


def play(game, chooser):
    state_of(game).coverage = set()
    started(game)
    tastes = defaultdict(lambda: chooser.choice(WEIGHTS))
    for decisions in range(MOST_DECISIONS):
        if game.over or decisions % 10 == 9:
            check_invariants(game)
        if game.over:
            return decisions
        options = game.decision.options
        weights = [tastes[str(option)] for option in options] if game.seed % 2 else None
        game.choose(chooser.choices(range(len(options)), weights)[0])
    raise arbitre.ArbitreError(f"It does not end within {MOST_DECISIONS:,} decisions.")


def endings(game):
    """How the game ended; and for La Baston, which of its parts were played to their own end."""
    states = {slot.name: state_of(game).slots[slot.index] for slot in game.book.program.states}
    facts = {"played": True, "with a winner": game.winners, "with a score": any(game.scores)}
    if "tours_max" in game.options:
        facts["by the cap"] = states["tours_joués"] >= game.options["tours_max"]
        facts |= {
            hook.label: hook in state_of(game).coverage
            for hook in game.book.program.hooks
            if hook.label.startswith("end_")
        }
    if game.book.name == "complots":
        facts["by objectives"] = any(line["text"].count("Poser un objectif") for line in game.log(0)[-3:])
    return {name: int(bool(holds)) for name, holds in facts.items()}


def main(case, games=None, first=0):
    collect_seldom()
    name, usual_games, varied = CASES[case]
    book, failures, longest = arbitre.load(name), 0, 0
    everywhere, in_duels = Counter(), Counter()
    for seed in range(int(first), int(first) + int(games or usual_games)):
        chooser = random.Random(seed)
        game = new_game(book, seed, varied, chooser)
        try:
            longest = max(longest, play(game, chooser))
        except arbitre.ArbitreError as error:
            failures += 1
            print(f"Seed {seed}, {len(game.players)} players, {game.options}:\n{error}\n", flush=True)
            continue
        everywhere.update(found := endings(game))
        in_duels.update(found if len(game.players) == 2 else {})
    print(f"{case}: {failures} failed; the longest game took {longest:,} decisions.")
    for ending, count in sorted(everywhere.items()):
        print(f"  {ending}: {count}; with two players, {in_duels[ending]}")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
