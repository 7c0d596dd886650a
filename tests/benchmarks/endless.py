"""How long each endless loop takes to be stopped, against a plain one; and how much work real games need.

python tests/benchmarks/endless.py
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import arbitre
from arbitre.memory import collect_seldom
from arbitre.playing import state_of
from arbitre.runtime import limits

TARGET = 10
GAMES = {"baston": 3, "complots": 10, "simulacres": 10, "transport": 10, "xiii": 10}
NOUNS = """
kind Card:
    cost: int = 0 until turn ends
    zone under: Card
Card card: copies: 20000
zone deck: Card seen by nobody
zone pile: Card
menu main
rule ping: players[0].score += 1
phase turn: pass
value worth -> int = 1
"""
LISTS = "let xs = 1..100000\nlet ys = 1..100000\n"
NESTED = "let xs = [[n for n in 1..999] + [m] for m in 1..20]\nlet ys = [n for n in 1..999] + [0]\n"
TEXTS = 'let a = "x"\nlet b = "x"\nrepeat 16 times:\n    a = "{a}{a}"\n    b = "{b}{b}"\n'
# Each has further declarations, what comes before the loop, and the loop's body.
LOOPS = {
    "plain": ("", "", "pass"),
    "calls": ("", "", "ping()"),
    "hooked calls": ("after ping: pass", "", "ping()"),
    "phases": ("", "", "turn()"),
    "rolls": ("", "", "let r = roll 1d6"),
    "texts": ("", "", 'let words = "{players[0]} has {worth}"'),
    "moves": ("", "let c = first(every(Card))\n", "move c to deck"),
    "new things": ("kind Coin", "", "destroy new Coin"),
    "forced answers": ("", "", 'let n = ask players[0] "?" one of [1]'),
    "equal lists": ("", LISTS, "if xs != ys: break"),
    "equal maps": ("", "let xs = {n: n for n in 1..50000}\nlet ys = xs + {1: 1}\n", "if xs != ys: break"),
    "equal texts": ("", TEXTS, "if a != b: break"),
    "a list among lists": ("", NESTED, "if ys in xs: break"),
    "a list as a key": ("", f"{LISTS}let map = {{xs: 1}}\n", "if map[ys] == 2: break"),
    "unique lists": ("", NESTED, "if count(unique(xs)) == 0: break"),
    "a list in a text": ("", "let xs = 1..10000\n", 'let words = "{xs}"'),
    "new effects": ("", "", "forever:\n    after ping: pass\nping()"),
    "many effects": (
        "",
        "repeat 2000 times:\n    forever:\n        adjust worth: result += 1\n",
        "let w = worth",
    ),
    "effects and phases": ("", "repeat 2000 times:\n    forever:\n        after ping: pass\n", "turn()"),
    "hooks in play": ("extend Card:\n    in play if false\n    after ping: pass", "", "ping()"),
    "hooks that run": ("extend Card:\n    in play if true\n    after ping: pass", "", "ping()"),
    "actions in play": (
        "extend Card:\n    in play if false\n    action tap in main: pass",
        "",
        "if main offers anything to players[0]: break",
    ),
    "one of many copies": ("Card other", "let c = other\n", "if c is card: break"),
    "moves in a long pile": ("", "move every(Card) to pile\n", "move bottom(pile) to pile"),
    "shuffles": ("", "move every(Card) to deck\n", "shuffle deck"),
    "reveals": ("", "move take(every(Card), 5000) to deck\nreveal deck\n", "reveal top(deck)"),
    "owners": (
        "",
        "for c in take(every(Card), 5000): c.owner = players[0]\n",
        "first(every(Card)).owner = none",
    ),
    "many dice": ("", "", "let r = roll 5000d6"),
    "a long body": ("", "let n = 0\n", "n = (n + 1) % 7\n" * 2000),
    "remembered values": (
        "value f(n: int) -> int = count(k for k in 1..50000 if k == n)",
        "let n = 0\n",
        "n += 1 + f(n)",
    ),
    "a remembered list": (
        "value f(xs: [int]) -> bool = any(x > 0 for x in [xs[0]])",
        LISTS,
        "if not f(xs): break",
    ),
}


def indented(text):
    return "".join(f"    {line}\n" for line in text.splitlines())


def book_of(name, folder):
    declarations, before, body = LOOPS[name]
    (folder / "rulebook.yaml").write_text("name: endless")
    loop = f"{before}while true:\n{indented(body)}"
    (folder / "game.rules").write_text(f"{NOUNS}{declarations}\nphase game:\n{indented(loop)}")
    return arbitre.load(folder)


def seconds_to_stop(book):
    book.first_state()
    start = time.process_time()
    try:
        book.new_game(seed=1)
    except arbitre.RuleError as error:
        assert "never end" in error.message, error
        return time.process_time() - start
    raise AssertionError("The loop ended.")


def most_work(name, games):
    book, most = arbitre.load(name), 0
    for seed in range(games):
        game, chooser = book.new_game(book.players[-1], seed), random.Random(seed)
        while not game.over:
            most = max(most, limits.WORK - state_of(game).work)
            game.choose(chooser.randrange(len(game.decision.options)))
    return most


def main():
    collect_seldom()
    with tempfile.TemporaryDirectory() as folder:
        times = {name: seconds_to_stop(book_of(name, Path(folder))) for name in LOOPS}
    for name, seconds in times.items():
        print(f"{name:<22}{seconds:6.2f} s {seconds / times['plain']:5.1f}×")
    for name, games in GAMES.items():
        print(f"{name}: at most {most_work(name, games):,} units between two decisions, in {games} games")
    return int(max(times.values()) > TARGET * times["plain"])


if __name__ == "__main__":
    sys.exit(main())
