"""Times exact odds beside icepool: `python tests/benchmarks/dice.py`. Exits with 1 if a target is missed.

Each side runs cold in a fresh process, after its imports, and ends with a reduced fraction for each total.
"""

import gc
import hashlib
import importlib
import json
import resource
import subprocess
import sys
import time
from fractions import Fraction

RUNS = 3
# A run of a few milliseconds is easily disturbed, and cheap to repeat.
SHORT_RUNS = 15
SHORT = 0.1
MEMORY = 2**30
PATIENCE = 60

# The dice, icepool's way to say them, and the most that our time may be as a share of its time.
CASES = {
    "100d6": (lambda d: 100 @ d(6), 0.1),
    "50d100": (lambda d: 50 @ d(100), 0.1),
    "40d100+20d20+5": (lambda d: 40 @ d(100) + 20 @ d(20) + 5, 0.1),
    "4d6kh3": (lambda d: d(6).highest(4, 3), 1.2),
    "20d10kh10": (lambda d: d(10).highest(20, 10), 1.2),
    "100d6kh50": (lambda d: d(6).highest(100, 50), 1.2),
    "50d20kh25": (lambda d: d(20).highest(50, 25), 1.2),
    "100d20kh50": (lambda d: d(20).highest(100, 50), 1.2),
    "1000d6": (lambda d: 1000 @ d(6), None),
}


def measure(side, text):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    icepool = importlib.import_module("icepool")
    if side == "arbitre":
        for library in ("lark", "importlib.resources", "arbitre.grammar"):
            importlib.import_module(library)
        dice = importlib.import_module("arbitre.dice")
    gc.collect()  # Or a side may pay for sweeping up after its imports.
    start = time.process_time()
    if side == "arbitre":
        chances = dice.distribution(dice.parse(text))
    else:
        die = CASES[text][0](icepool.d)
        whole = die.denominator()
        chances = {total: Fraction(weight, whole) for total, weight in die.items()}
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    answer = hashlib.sha256(repr(chances).encode()).hexdigest()
    print(json.dumps({"seconds": seconds, "megabytes": peak, "answer": answer}))


def cold(side, text):
    """One run's figures, or why it failed."""
    command = [sys.executable, "-P", __file__, side, text]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return f"over {PATIENCE} s"
    if done.returncode:
        return (done.stderr.splitlines() or ["killed"])[-1].partition(":")[0]
    return json.loads(done.stdout)


def best(runs):
    failures = [run for run in runs if isinstance(run, str)]
    return failures[0] if failures else min(runs, key=lambda run: run["seconds"])


def side_by_side(text):
    pairs = [(cold("arbitre", text), cold("icepool", text))]
    if not any(isinstance(run, str) for run in pairs[0]):
        runs = SHORT_RUNS if pairs[0][1]["seconds"] < SHORT else RUNS
        pairs += [(cold("arbitre", text), cold("icepool", text)) for _ in range(runs - 1)]
    return map(best, zip(*pairs, strict=True))


def shown(run):
    return run if isinstance(run, str) else f"{1000 * run['seconds']:.1f} ms, {run['megabytes']:.0f} MB"


def main():
    missed = False
    for text, (_, target) in CASES.items():
        ours, theirs = side_by_side(text)
        met, ratio = not isinstance(ours, str), ""
        if met and not isinstance(theirs, str):
            share = ours["seconds"] / theirs["seconds"]
            met, ratio = ours["answer"] == theirs["answer"] and share <= (target or 1), f"{share:.3f}"
        missed |= not met
        print(f"{text:16}{shown(ours):>20}{shown(theirs):>20}{ratio:>8}  {'met' if met else 'MISSED'}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(measure(*sys.argv[1:]) if sys.argv[1:] else main())
