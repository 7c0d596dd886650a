import pytest

WIPE = "\x1b[2J\x1b[3J"
HANDS = """
    kind Card:
        rank: int = 0
    Card ace "Ace": rank: 14
    Card two "Deuce": rank: 2
    extend Player:
        zone hand: Card seen by owner
    phase game:
        move ace to players[0].hand
        move two to players[1].hand
        for p in [players[0], players[0], players[1]]:
            if ask p "Bet?": p.score += roll 1d6
"""
BIDS = """
    phase game:
        let bids = secretly {p: ask p "Your pick?" exactly 2 of ["rock", "paper", "wood"] for p in players}
        say "Seat 0 took {bids[players[0]]}."
"""


def test_the_screen_is_wiped_only_when_the_seat_changes(play, book):
    book(HANDS)
    first, second, end = play("b --seats human,human", "", "n", "n", "", "look ace", "log", "n").split(WIPE)
    assert "Ace" in first
    assert "Deuce" not in first
    assert second.index("Pass the keyboard to Player 2") < second.index("Deuce")
    assert "Ace" not in second
    assert "You see nothing called `ace`" in second
    assert "Ace" not in end
    assert "Deuce" not in end


def test_a_hand_is_hidden_before_the_table_throws_dice(play, book):
    book(HANDS)
    screens = play("b --seats human,human --real-dice", "", "yes", "look", "log").split(WIPE)
    assert "The table: Roll 1d6" in screens[1]
    assert "Ace" not in screens[1]


def test_a_lone_human_keeps_the_keyboard_and_sees_no_bots_hand(play, book):
    book(HANDS)
    output = play("b", "look hand (Player 2)", "n", "n")
    assert "The game is over" in output
    assert WIPE not in output
    assert "Deuce" not in output


@pytest.mark.parametrize("name", ["tictactoe", "starter"])
def test_no_handover_where_all_know_the_same(play, name):
    output = play(f"{name} --seats human,human", "1", "1", "1", "1")
    assert WIPE not in output
    assert "Pass the keyboard" not in output


def test_sealed_answers_are_taken_seat_by_seat(play, book):
    book(BIDS, "players: 3")
    lines = ["", "rock", "wood", "", "paper", "wood"]
    _, second, end = play("b --seats human,random,human", *lines).split(WIPE)
    assert "Player 3: Your pick?" in second
    assert "rock and wood" not in second and "so far: rock" not in second
    assert "Seat 0 took rock and wood." in end


@pytest.mark.parametrize("secret", ['say "Psst" to players[0]', 'let x = ask players[0] "Psst?" privately'])
def test_private_words_are_secrets_too(play, book, secret):
    book(f"""
        phase game:
            {secret}
            for p in players: let ready = ask p "Ready?"
    """)
    first, *others = play("b --seats human,human", *["1"] * 6).split(WIPE)
    assert "Psst" in first
    assert "Player 2: Ready?" in others[0]
    assert "Psst" not in "".join(others)
