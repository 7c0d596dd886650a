import pickle

import pytest
from arbitre.dice import Die, is_plain_sum, parse, pool, roll


def scripted(faces_to_show):
    script = iter(faces_to_show)
    return lambda faces: faces.index(next(script))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", (3, 5), 9),
        ("1d6-1d4", (1, 4), -3),
        ("4d6kh3", (2, 6, 1, 4), 12),
        ("2d6r1", (1, 1, 2, 5), 7),
        ("1d6ro1", (1, 1), 1),
        ("2d6!", (6, 6, 2, 3), 17),
        ("1d6!", (6,) * 10, 60),
        ("2d6!kl1", (6, 1, 6, 2), 7),
        ("1d6r1!", (6, 1, 3), 9),
        ("3d6cs>=5", (5, 4, 6), 2),
        ("d66", (2, 5), 25),
        ("d%", (100,), 100),
        ("3dF", (-1, 0, -1), -2),
        ("(1d4)d(1d8)", (2, 7, 7, 1), 8),
        ("0d6", (), 0),
    ],
)
def test_a_roll_shows_every_draw_in_order(text, faces, total):
    assert roll(parse(text), scripted(faces)) == (total, faces)


def test_custom_dice_show_their_symbols():
    omen = Die("omen", ("skull", 2, "sun"))
    assert roll(omen, scripted(["sun"])) == (0, ("sun",))
    assert roll(pool(2, omen), scripted(["skull", 2])) == (2, ("skull", 2))


def test_a_reroll_ends_whatever_is_drawn():
    assert roll(parse("1d6r<3"), lambda faces: 0) == (3, (1,) * 10 + (3,))


def test_a_d66_sent_to_another_process_is_still_two_dice():
    assert roll(pickle.loads(pickle.dumps(parse("d66"))), scripted([4, 1])) == (41, (4, 1))


def test_an_exception_from_draw_passes_through():
    with pytest.raises(StopIteration):
        roll(parse("3d6!+1d4"), scripted([6, 2]))


@pytest.mark.parametrize(
    "text", ["3", "2d6+1", "1d6+2+1d6", "1d6-1d4", "4d6kh3", "2*(1d6+1d6)", "1d6-(1-1d6)"]
)
def test_plain_sums(text):
    assert is_plain_sum(parse(text))


@pytest.mark.parametrize(
    "text", ["1d6-1d6", "2*1d6+1d6", "2d6kh1+1d6", "d66", "1d6!", "1d6ro1", "(1d4)d6", "1d(1d4)", "1d6 > 1d6"]
)
def test_other_dice(text):
    assert not is_plain_sum(parse(text))
