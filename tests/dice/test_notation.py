import pickle
import re
import subprocess
import sys

import pytest
from arbitre.dice import MODIFIERS, DiceError, Die, combine, constant, parse, pool
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("D6", "1d6"),
        ("2 d 6 + 1", "2d6+1"),
        ("1d4+-2", "1d4-2"),
        ("1d4 − −2", "1d4+2"),
        ("+1d4 – 2", "1d4-2"),
        ("2D6 × 10", "2d6*10"),
        ("2d6x10", "2d6*10"),
        ("1d6 ÷ 2", "1d6/2"),
        ("\ufeff2d6\u00a0+\u202f1\r\n", "2d6+1"),
        ("２ｄ６＋１", "2d6+1"),
        ("d%", "1d100"),
        ("d00", "1d100"),
        ("02d06", "2d6"),
        ("1D66", "d66"),
        ("4Df", "4dF"),
        ("4d6 KH 3", "4d6kh3"),
        ("2d20k", "2d20kh1"),
        ("4d6dl", "4d6dl1"),
        ("4d6kh3!r1", "4d6r1!kh3"),
        ("3d6!!", "3d6!"),
        ("2d6 ro < 3", "2d6ro<3"),
        ("10d6>=5", "10d6cs>=5"),
        ("10d6≥5", "10d6cs>=5"),
        ("10d6 cs >= 5", "10d6cs>=5"),
        ("10d6=6", "10d6cs6"),
        ("10d6 >= 5", "10d6 >= 5"),
        ("10d6 ≥5", "10d6 >= 5"),
        ("1d20+5>=15", "1d20+5 >= 15"),
        ("(2d6)>=7", "2d6 >= 7"),
        ("(1d20+5) = 15", "1d20+5 == 15"),
        ("1d6!=3", "1d6 != 3"),
        ("1d6!!=3", "1d6! != 3"),
        ("1d6!>=5", "1d6!>=5"),
        ("1d6! >= 5", "1d6! >= 5"),
        ("2d6>12d4", "2d6 > 12d4"),
        ("MAX(d6; d8)", "max(1d6, 1d8)"),
        ("(2)d(6)", "2d6"),
        ("(d4)d(d6)kh1", "(1d4)d(1d6)kh1"),
        ("1-(2-d6)", "1-(2-1d6)"),
        ("(" * 2000 + "d6" + ")" * 2000, "1d6"),
    ],
    ids=lambda text: text[:20],
)
def test_dice_as_people_type_them(typed, canonical):
    assert str(parse(typed)) == canonical
    assert parse(typed) == parse(canonical)
    assert hash(parse(typed)) == hash(parse(canonical))


@pytest.mark.parametrize(
    ("typed", "cause", "column"),
    [
        (" ", "No dice", 0),
        ("2d0", "at least 1 side", 0),
        ("1 + 2d0", "at least 1 side", 5),
        ("1d(1d4-1)", "at least 1 side", 1),
        ("3d1!", "explodes on every face", 0),
        ("1d6!>0", "explodes on every face", 0),
        ("1d6r<6!", "explodes on every face", 0),
        ("1d(1d4)!", "explodes on every face", 1),
        ("1d6r<7", "rerolls every face", 0),
        ("1d2r1r2", "rerolls every face", 0),
        ("1000000000d6", "Too many dice", 10),
        ("6000d6+6000d6", "Too many dice", 6),
        ("(200d100)d6", "Too many dice", 9),
        ("1d" + "9" * 5000, "Too many sides", 1),
        ("1d20000!", "Too many sides", 0),
        ("9" * 5000, "too large", 0),
        ("d6*9999999999*9999999999", "too large", 13),
        ("(1d4-2)d6", "can be negative", 7),
        ("1d6/0", "by zero", 3),
        ("1d6/(1d3-2)", "by zero", 3),
        ("2d6>=7", "none do", 0),
        ("2d6<=7", "all do", 0),
        ("max(2d6)", "two values or more", 0),
        ("abs(1,2)", "one value", 0),
        ("1d6r1ro2", "two kinds of reroll", 0),
        ("1d6!5!6", "explodes twice", 0),
        ("3d6cs1cs2", "successes twice", 0),
        ("3d", "sides is missing", 2),
        ("3d+1", "sides is missing", 2),
        ("2d6+", "missing after `+`", 4),
        ("2*(1d6", "never closed", 2),
        ("1d6)", "closes nothing", 3),
        ("2d6 3", "sign is missing", 4),
        ("1d6*1.5", "whole numbers", 5),
        ("1d6*1,5", "whole numbers", 5),
        ("2d6 damage", "`damage` means nothing", 4),
        ("flor(1d6/2)", "`flor` means nothing", 0),
        ("2d6²", "`²` is not expected", 3),
        ("-" * 200 + "d6", "too many parts", 100),
        ("1+" * 6000 + "1", "at most 10,000 characters", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_name_their_cause_and_place(typed, cause, column):
    with pytest.raises(DiceError) as caught:
        parse(typed)
    assert cause in caught.value.message
    assert caught.value.column == column
    assert caught.value.hint


def test_an_error_points_at_the_text_and_cannot_steer_a_terminal():
    with pytest.raises(DiceError) as caught:
        parse("2d6+\x1b[2J")
    assert str(caught.value).splitlines()[1:3] == ["    2d6+\\x1b[2J", "        ^"]
    assert "\x1b" not in str(caught.value)


PIECES = [*"0126dDfF%()+-*/,!<>= xkr≥.é", "kh", "dl", "ro", "cs", "max(", "ceil(", "d6", "2d6", "66"]


@settings(max_examples=500, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        dice = parse(text)
    except DiceError as error:
        assert 0 <= error.column <= len(text)
    else:
        assert parse(str(dice)) == dice == parse(f" {text} ")


@pytest.mark.parametrize(
    ("after", "modifiers"),
    [
        ("kh3 + 1", "kh3"),
        ("r<2!dl1dh1cs>=5:", "r<2!dl1dh1cs>=5"),
        (">=5", ">=5"),
        (" >= 4", ""),
        ("!=3", ""),
        ("!!=3", "!"),
        ("==3", ""),
        (">12d6", ""),
        ("r1-1", "r1"),
    ],
)
def test_modifiers_in_rules(after, modifiers):
    assert re.match(MODIFIERS, after)[0] == modifiers
    assert re.compile(MODIFIERS).groups == 0
    assert pool(4, 6, modifiers) == parse(f"4 d6{modifiers}")


def test_built_dice_equal_parsed_dice():
    assert combine("+", pool(2, 6), constant(1)) == parse("2d6+1")
    assert pool(pool(1, 4), constant(66)) == parse("(1d4)d66")
    assert pickle.loads(pickle.dumps(parse("4d6kh3+1"))) == parse("4d6kh3+1")


def test_impossible_built_dice():
    with pytest.raises(DiceError, match="negative"):
        pool(-1, 6)
    with pytest.raises(DiceError, match="not a modifier"):
        pool(1, 6, "zz")
    with pytest.raises(DiceError, match="no face"):
        Die("blank", ())


def test_dice_that_double_in_a_loop_are_stopped():
    dice = constant(0)
    with pytest.raises(DiceError, match="too many parts"):
        for _ in range(20):
            dice = combine("+", dice, dice)


def test_plain_dice_do_not_load_icepool():
    code = "import sys, arbitre.dice as d; d.distribution(d.parse('2d6')); print('icepool' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
