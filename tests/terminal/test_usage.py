import random
from pathlib import Path

import arbitre
import pytest
from arbitre.bots import registry


def test_two_humans_play_a_whole_game(play):
    moves = ["row 1, column 1", "row 2, column 1", "row 1, column 2", "row 2, column 2", "row 1, column 3"]
    output = play("tictactoe --seats human,human", *moves)
    assert "  1  X X X\n  2  O O .\n  3  . . .\n" in output
    assert "X wins." in output


def test_the_default_is_one_human_and_the_fewest_bots(play, book):
    book('phase game: say "Hello"', "players: 3-5")
    output = play("b")
    assert "Player 1 (human), Player 2 (mcts), Player 3 (mcts)." in output
    assert "Player 1, Player 2 and Player 3 share the win." in output


def test_bots_alone_play_the_game_that_simulate_would(play):
    game = arbitre.load("starter").new_game(players=3, seed=4)
    seats = [registry.make_bot("random", 4, seat) for seat in range(3)]
    while not game.over:
        game.choose(seats[game.decision.seat](game, game.decision))
    output = play("starter --seats random,random,random --seed 4 --save g.json")
    assert arbitre.resume("g.json").journal == game.journal
    assert "Night 1 of 5" in output
    assert "The seed was 4." in output


def test_any_registered_bot_can_take_a_seat(play, monkeypatch):
    monkeypatch.setitem(registry.BOTS, "first", lambda seed: lambda game, decision: 0)
    assert "  1  X O X\n  2  O X O\n  3  X . .\n" in play("tictactoe --seats first,FIRST")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "Give either a BOOK"),
        ("tictactoe --resume g.json", "Give either a BOOK"),
        ("tictactoe --seats human", "is for 2 players"),
        ("tictactoe --seats humain,random", "Did you mean `human`?"),
        ("tictactoe --seats human,,random", "A seat is empty"),
        ("tictactoe --todo never", "--todo"),
        ("tictactoe --save .", "is a directory"),
        ("starter --option nights=0", "at least 1"),
        ("starter --option night=2", "Did you mean `nights`?"),
    ],
)
def test_wrong_usage(play, arguments, words):
    assert words in play(arguments, status=2)


def test_faulty_input(play, book):
    book("phase game: fly()")
    assert "game.rules:1" in play("b", status=1)
    assert "Cannot read" in play("--resume missing.json", status=1)
    Path("cut.json").write_text('{"format": "arbitre-game", ')
    assert "not valid JSON" in play("--resume cut.json", status=1)


@pytest.mark.parametrize("name", ["starter", "leduc", "connect_four", "xiii"])
def test_no_typing_breaks_a_game(play, name):
    words = [
        "1",
        "2",
        "3",
        "1",
        "2",
        "undo",
        "back",
        "why",
        "look",
        "look 1",
        "look a",
        "log 3",
        "help",
        "",
        "é",
    ]
    lines = random.Random(name).choices(words, k=80)
    play(f"{name} --seats human,human --seed 1 --real-dice --todo ask --save g.json", *lines)
    assert arbitre.resume("g.json").journal
