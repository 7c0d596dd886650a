import pytest

MEALS = """
    phase game:
        let meal = ask players[0] "Which?" one of ["Soup", "Sour plums", "Crème brûlée", "Save"]
        say "Served {meal}."
"""
DICE = """
    enum Sign: skull, sun "Rising sun"
    die omen: skull, sun, 1
    phase game:
        let r = roll 3d6 by players[0]
        say "Total {r.total}."
        let o = roll pool(2, omen) by players[1]
        say "Omens {o.faces}."
"""


@pytest.mark.parametrize(
    "line",
    [
        "3",
        "  3 ",
        "3.",
        "3)",
        "03",
        "３",
        "3\r",
        "\ufeff3",
        "CRÈME  BRÛLÉE",
        "creme brulee",
        "cr",
        "brul",
        "3. Crème brûlée",
    ],
)
def test_an_option_as_people_type_it(play, book, line):
    book(MEALS)
    assert "Served Crème brûlée." in play("b", line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("0", "There is no choice 0"),
        ("5", "from 1 to 4"),
        ("-1", "There is no choice -1"),
        ("9" * 5000, "is no choice here"),
        ("1 2", "is no choice here"),
        ("sou", "could be 1. Soup; 2. Sour plums"),
        (b"\xff\xfe", "is no choice here"),
        ("back", "no step to take back"),
        ("undo", "nothing of yours to undo"),
        ("log x", "log 20"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unclear_line_is_asked_again(play, book, line, words):
    book(MEALS)
    output = play("b", line, "soup")
    assert words in output
    assert "Served Soup." in output


def test_a_label_comes_before_a_command_unless_it_has_a_slash(play, book):
    book(MEALS)
    output = play("b", "/save", "save")
    assert "Saved in b-1.json" in output
    assert "Served Save." in output


@pytest.mark.parametrize("bid", [0, 1, 2, 3, 10])
def test_a_number_that_is_an_option_means_itself(play, book, bid):
    book("""
        phase game:
            let bid = ask players[0] "Bid?" one of [0, 1, 2, 3, 10]
            say "Bid {bid}."
    """)
    assert f"Bid {bid}." in play("b", str(bid))


@pytest.mark.parametrize("lines", [["6", "2", "3"], ["6 2 3"], ["6, 2", " 3."], ["6+2+3"]])
def test_real_dice_one_by_one_or_together(play, book, lines):
    book(DICE)
    assert "Total 11." in play("b --real-dice", *lines)


@pytest.mark.parametrize("line", ["sun skull", "RISING SUN, Skull"])
def test_a_face_by_name_or_label(play, book, line):
    book(DICE)
    assert "Omens Rising sun and skull." in play("b --real-dice", "1 1 1", line)


@pytest.mark.parametrize(
    ("line", "words"),
    [("11", "not a total"), ("6 7 1", "`7` is not on this die"), ("6 6 6 1", "more dice than")],
)
def test_a_wrong_line_of_dice_counts_for_nothing(play, book, line, words):
    book(DICE)
    output = play("b --real-dice", line, "1 2 1")
    assert words in output
    assert "Total 4." in output


def test_a_mistyped_roll_can_be_undone(play, book, answers):
    book(DICE)
    play("b --real-dice --save g.json", "6 6 6", "undo", "1 2 3")
    assert answers() == [1, 2, 3]


def test_nought_is_ten_on_a_ten_sided_die(play, book, answers):
    book("phase game: let r = roll 1d10")
    play("b --real-dice --save g.json", "0")
    assert answers() == [10]


def test_a_bots_private_roll_is_not_typed_in(play, book):
    book("phase game: let r = roll 1d6 by players[1] privately")
    output = play("b --real-dice")
    assert "Player 2 rolls in secret" in output
    assert "The game is over" in output


@pytest.mark.parametrize("line", ["1.5 -2", "(1.5, -2)", "1,5 -2", "1.5,-2"])
def test_any_legal_point(play, book, line):
    book("""
        use geometry
        phase game:
            let spot = ask players[0] "Where?" place x in disc(point(0, 0), 4) where x.x > 0
            say "At {spot}."
    """)
    output = play("b", "9 9", "-1 0", line)
    assert "must lie within 4" in output
    assert "do not allow (-1, 0)" in output
    assert "At (1.5, -2)." in output
