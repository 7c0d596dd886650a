"""What `balance` costs against 10,000 random games, and whether it finds faults that are planted for it.

    python tests/benchmarks/balance.py
    python tests/benchmarks/balance.py FOLDER --option piles=20 --plant chart_room.cards=5,chart_room.coins=3

A plant is a list of `--set` changes, of which the first names the card. It is to come first and be found too strong,
or, with `--spoil`, to be found never worth taking. `--within 1` makes the time a target too, and `ARBITRE_ENGINE` picks
the engine for both sides. Exits with 1 if a target is missed.
"""

import argparse
import sys
import time

import arbitre
from arbitre.cli.shared import read_options
from arbitre.loading.tweaking import tweaked
from arbitre.memory import collect_seldom
from arbitre.playtesting import Plan, simulate
from arbitre.playtesting.balancing import balance, findings_of, usual_players

PEER_GAMES, PEER_SAMPLE = 10_000, 1_000
GUILD_PLANTS = ["pedlar.coin=7", "bellfounder.cost=2", "herald.renown=12", "blacksmith.skill=9"]
GUILD_SPOILS = ["banker.coin=0,banker.skill=0,banker.renown=0"]


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", nargs="?")
    for flag in ("--option", "--plant", "--spoil"):
        parser.add_argument(flag, action="append", default=[])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--within", type=float, default=float("inf"))
    given = parser.parse_args()
    plants, spoils = (given.plant, given.spoil) if given.book else (GUILD_PLANTS, GUILD_SPOILS)
    collect_seldom()
    book = arbitre.load(given.book or "guild")
    options = read_options(book, given.option)
    _, seconds = timed(lambda: simulate(Plan(book, ["random"] * usual_players(book), options), PEER_SAMPLE))
    peer = seconds * PEER_GAMES / PEER_SAMPLE
    print(f"{PEER_GAMES:,} random games take {peer:.1f} s, going by {PEER_SAMPLE:,}.")

    is_missed = False
    cases = [("", ""), *[(it, "too-strong") for it in plants], *[(it, "never-worth-taking") for it in spoils]]
    for changes, sort in cases:
        changed = tweaked(book, changes.split(",") if changes else [])
        found, seconds = timed(lambda changed=changed: balance(changed, options=options, seed=given.seed))
        findings = [(it.sort, it.name) for it in findings_of(found)]
        accused, name = [name for it, name in findings if it == "too-strong"], changes.partition(".")[0]
        if not changes:
            is_met = not accused
        else:
            is_met = (sort, name) in findings and (sort != "too-strong" or found.cards[0].name == name)
        is_missed |= not is_met or seconds > given.within * peer
        print(
            f"{changes or 'as it is'}: {'right' if is_met else 'WRONG'}, in {seconds / peer:.2f} of that time. "
            f"Too strong: {', '.join(accused) or 'none'}.",
            flush=True,
        )
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
