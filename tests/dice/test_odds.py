import json
import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from arbitre.dice import DiceError, Die, combine, distribution, parse, pool, roll, totals
from hypothesis import given, reject, settings
from hypothesis import strategies as st

KNOWN = json.loads(Path(__file__).with_name("known_odds.json").read_text())["odds"]
OMEN = Die("omen", ("skull", "skull", 1, 2, 5, "sun"))


@pytest.mark.parametrize("text", KNOWN)
def test_known_odds(text):
    known, chances = KNOWN[text], distribution(parse(text))
    expected = {
        int(total): Fraction(n) for total, n in (known.get("points") or known["distribution"]).items()
    }
    assert expected == ({total: chances[total] for total in expected} if "points" in known else chances)
    assert sum(total * chance for total, chance in chances.items()) == Fraction(known["mean"])
    assert sum(chances.values()) == 1
    assert list(chances) == sorted(chances) == totals(parse(text))


def by_hand(sides, total_of):
    throws = list(product(*(range(1, number + 1) for number in sides)))
    counted = Counter(total_of(*throw) for throw in throws)
    return {total: Fraction(number, len(throws)) for total, number in counted.items()}


@pytest.mark.parametrize(
    ("text", "sides", "total_of"),
    [
        ("2d6-2d4+1", (6, 6, 4, 4), lambda a, b, c, d: a + b - c - d + 1),
        ("1d20+2d3", (20, 3, 3), lambda a, b, c: a + b + c),
        ("1d4*100-2d3", (4, 3, 3), lambda a, b, c: 100 * a - b - c),
        ("5d4dl1dh2", (4,) * 5, lambda *dice: sum(sorted(dice)[1:3])),
        ("5d4kh3kl1", (4,) * 5, lambda *dice: sorted(dice)[2]),
        ("4d6kh3cs>=5", (6,) * 4, lambda *dice: sum(die >= 5 for die in sorted(dice)[1:])),
        ("4d6kl2cs=3", (6,) * 4, lambda *dice: sorted(dice)[:2].count(3)),
        ("2d6kh3", (6, 6), lambda a, b: a + b),
        ("2d6dl3", (6, 6), lambda a, b: 0),
        ("2d6ro<3kh1", (6,) * 4, lambda a, b, c, d: max(b if a < 3 else a, d if c < 3 else c)),
        ("2d6r1r2", (4, 4), lambda a, b: a + b + 4),
        ("2d66kl1", (6,) * 4, lambda a, b, c, d: min(10 * a + b, 10 * c + d)),
        ("3dFkh2", (3,) * 3, lambda *dice: sum(sorted(dice)[1:]) - 4),
        ("(1d3-1)d4", (3, 4, 4), lambda count, *dice: sum(dice[: count - 1])),
        ("1d(2*1d2)", (2, 2, 4), lambda which, two, four: two if which == 1 else four),
        ("(1d6-4)/2", (6,), lambda a: math.floor((a - 4) / 2)),
        ("ceil((1d6-4)/-1d3)", (6, 3), lambda a, b: math.ceil((a - 4) / -b)),
        ("round((1d7-4)/2)", (7,), lambda a: [-2, -1, -1, 0, 1, 1, 2][a - 1]),
        ("ceil(1d6/2+1)", (6,), lambda a: a // 2 + 1),
        ("min(1d4, 1d6, 2d3)", (4, 6, 3, 3), lambda a, b, c, d: min(a, b, c + d)),
        ("1d6 == 1d4", (6, 4), lambda a, b: a == b),
        ("1d6!=1d4", (6, 4), lambda a, b: a != b),
        ("2d4>1d8", (4, 4, 8), lambda a, b, c: a + b > c),
        ("0d6", (), lambda: 0),
    ],
)
def test_odds_match_a_count_of_every_throw(text, sides, total_of):
    assert distribution(parse(text)) == by_hand(sides, total_of)


def every_roll(dice, most=3000):
    """The odds of `roll`, found by giving it every sequence of draws."""
    chances, pending = Counter(), [()]
    for _ in range(most):
        if not pending:
            return dict(chances)
        start, made = pending.pop(), []

        def draw(faces, start=start, made=made):
            if len(made) >= len(start):
                earlier = tuple(index for index, _ in made)
                pending.extend((*earlier, index) for index in range(1, len(faces)))
            made.append((start[len(made)] if len(made) < len(start) else 0, len(faces)))
            return made[-1][0]

        total, _ = roll(dice, draw)
        chances[total] += Fraction(1, math.prod(size for _, size in made))
    return None


@pytest.mark.parametrize(
    "dice",
    [
        *map(parse, ["2d3!", "2d3!kh1", "2d3!kl1", "2d3!cs>=5", "2d3r1", "1d3!>=2", "1d3r3!", "1d3!1"]),
        *map(parse, ["1d3ro3!", "2dF!", "2dFr=-1", "(1d2)d(1d2+1)!kh1", "1d66r11", "(1d3)d3dl1cs>1"]),
        OMEN,
        pool(3, OMEN, "kh2"),
        pool(OMEN, 2),
        pool(3, Die("coin", (0, 1000, 1000))),
    ],
    ids=str,
)
def test_rolls_and_odds_agree_on_every_draw(dice):
    assert every_roll(dice, most=50_000) == distribution(dice)
    assert totals(dice) == list(distribution(dice))


POOLS = st.builds(
    "{}d{}{}{}{}".format,
    st.sampled_from(["", "0", "2", "3", "(1d2)"]),
    st.sampled_from(["1", "2", "3", "4", "F", "(1d2+1)"]),
    st.sampled_from(["", "", "", "ro1", "ro>1", "!", "r1"]),
    st.sampled_from(["", "", "kh1", "kl2", "dl1", "dl1dh1"]),
    st.sampled_from(["", "", "cs>=2", "cs=1", "cs<2"]),
)
FORMS = ["{}+{}", "{}-({})", "({})*({})", "({})/({})", "ceil(({})/({}))", "round(({})/({}))", "abs({}-{})"]
FORMS += ["-({})*{}", "min({},{})", "max({},{})", "(({}) <= ({}))", "(({}) == ({}))", "(({}) != ({}))"]
TEXTS = st.recursive(
    POOLS | st.integers(-3, 4).map(str),
    lambda parts: st.builds(str.format, st.sampled_from(FORMS), parts, parts),
    max_leaves=3,
)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(TEXTS)
def test_any_combination(text):
    try:
        dice = parse(text)
    except DiceError as error:
        assert "never ends" in error.message or "by zero" in error.message
        reject()
    chances = distribution(dice)
    assert parse(str(dice)) == dice
    assert totals(dice) == list(chances)
    assert every_roll(dice, most=500) in (chances, None)


@pytest.mark.parametrize(
    "text", ["2d6+1", "4d6kh3", "3d6!", "2d8r<5", "d66", "(1d4)d6", "10d6cs>=5", "4d6r1!dl1"]
)
def test_seeded_rolls_agree_with_the_odds(text):
    dice, source, times = parse(text), random.Random(1), 5000
    seen = Counter(roll(dice, lambda faces: source.randrange(len(faces)))[0] for _ in range(times))
    chances = distribution(dice)
    assert seen.keys() <= chances.keys()
    gap = 0
    for total, chance in chances.items():
        gap += seen[total] / times - chance
        # Kolmogorov and Smirnov's bound, which fair dice pass 999 times in 1000.
        assert abs(gap) < 1.95 / math.sqrt(times)


def test_symbols_count_zero():
    sixth = Fraction(1, 6)
    assert distribution(combine("neg", OMEN)) == {-5: sixth, -2: sixth, -1: sixth, 0: 3 * sixth}


def test_a_thousand_dice():
    chances = distribution(parse("1000d6"))
    ways = sum((-1) ** k * math.comb(1000, k) * math.comb(3499 - 6 * k, 999) for k in range(2500 // 6 + 1))
    assert chances[3500] == Fraction(ways, 6**1000)
    assert list(chances) == list(range(1000, 6001))


def test_the_better_of_two_large_dice():
    assert distribution(parse("2d1000kh1"))[1000] == Fraction(1999, 1000**2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d1000000", "too many totals"),
        ("1d9999*1d9999", "too many totals"),
        ("1000d100", "too long to write"),
        ("10000d6cs>3", "too long to write"),
        ("1000d20kh500", "too long to work out"),
        ("1d10000!>1", "too long to work out"),
        ("+".join(["100d20kh50"] * 9), "too long to work out"),
        ("3d1000kh2", "at most 500 values"),
    ],
)
def test_odds_out_of_reach_are_refused(text, cause):
    dice = parse(text)
    with pytest.raises(DiceError, match=cause):
        distribution(dice)


def test_totals_reach_further_than_odds():
    assert totals(parse("1000d20kh500")) == list(range(500, 10001))


@pytest.mark.parametrize("text", ["10000d1000", "1d1000000*1d1000000", "(1d5000)d(1d5000)"])
def test_too_many_totals_are_refused(text):
    dice = parse(text)
    with pytest.raises(DiceError, match="totals"):
        totals(dice)
