from collections import Counter
from fractions import Fraction

import pytest
from arbitre.dice import DiceError, distribution, parse, roll, totals


def chains(sides, exploding, left=9):
    """Every way that one die and its extra dice can fall, with its chance."""
    for face in range(1, sides + 1):
        rests = chains(sides, exploding, left - 1) if face in exploding and left else [((), 1)]
        yield from (((face, *rest), chance * Fraction(1, sides)) for rest, chance in rests)


@pytest.mark.parametrize(
    ("text", "exploding", "total_of"),
    [
        ("2d4!cs>=3", [4], lambda dice: sum(die >= 3 for die in dice)),
        ("2d4!cs4", [4], lambda dice: dice.count(4)),
        ("2d4!1cs<3", [1], lambda dice: sum(die < 3 for die in dice)),
        ("2d4>2!", [4], lambda dice: sum(die > 2 for die in dice)),
        ("2d4!kh3cs>=3", [4], lambda dice: sum(die >= 3 for die in dice[-3:])),
        ("2d4!kl2cs>3", [4], lambda dice: dice[:2].count(4)),
        ("2d4!dl1cs>=2", [4], lambda dice: sum(die >= 2 for die in dice[1:])),
        ("2d4!2dl1dh2cs2", [2], lambda dice: dice[1:-2].count(2)),
        ("2d4!dh1kh2cs<=2", [4], lambda dice: sum(die <= 2 for die in dice[:-1][-2:])),
        ("2d4!1kl3dl1cs<2", [1], lambda dice: dice[1:3].count(1)),
        ("2d4!dl5cs4", [4], lambda dice: dice[5:].count(4)),
    ],
)
def test_odds_totals_and_rolls_match_every_throw(text, exploding, total_of):
    dice, expected, one_die = parse(text), Counter(), list(chains(4, exploding))
    for first, chance in one_die:
        for second, other_chance in one_die:
            thrown, total = iter(first + second), total_of(sorted(first + second))
            assert roll(dice, lambda faces, thrown=thrown: next(thrown) - 1) == (total, first + second)
            expected[total] += chance * other_chance
    assert distribution(dice) == expected
    assert totals(dice) == sorted(expected)


THROWS = sum(Fraction(1, 6**extra) for extra in range(10))


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("3d6!cs>=5", THROWS),
        ("3d6x6cs>=5+0", THROWS),
        ("(1d3-1)d6!cs>=5", THROWS / 3),
        ("3d6r1!cs>=5", Fraction(6, 5) * sum(Fraction(1, 5**extra) for extra in range(10))),
        ("3d6!!cs>=5", 1),
        ("3d6!cs>=8", 3 * Fraction(1, 6) * Fraction(5, 6)),
        ("4d6d1", Fraction(15869, 1296)),
        ("d6r", 4),
    ],
)
def test_means(text, mean):
    dice = parse(text)
    assert sum(total * chance for total, chance in distribution(dice).items()) == mean
    assert parse(str(dice)) == dice


def test_large_pools_are_listed_but_their_odds_are_refused():
    assert totals(parse("5000d6!kh3cs>=5")) == [0, 1, 2, 3]
    with pytest.raises(DiceError, match="too long"):
        distribution(parse("200d6!dl50dh50cs3"))
