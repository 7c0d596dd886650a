import json
import sys
from pathlib import Path

import arbitre
import pytest
from arbitre.bots import BotError
from arbitre.terminal import save_file
from arbitre.trials.bots import make_bot

MINE = """\
def First(game, decision): return 0
def failing(game, decision): return 1 // 0
def wordy(game, decision): return "Bet"
def negative(game, decision): return -1
def silent(game, decision): pass
def peeking(game, decision):
    game.choose(0)
    return int(game.view(1)["players"][1]["zones"]["hand"][0]["id"] == "king")
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(save_file, "rescue_folder", lambda: tmp_path / "rescued")
    Path("Mine.py").write_text(MINE, encoding="utf-8-sig")
    Path("broken.py").write_text("import math\nimport a_lost_module\n")
    yield
    sys.modules.pop("Mine", None)


def test_play_seats_mcts_by_default(command):
    assert "X (human), O (mcts)" in command("play", "tictactoe", input="1\nquit\n").output


def test_a_users_bot_takes_a_seat(command):
    assert (
        "  1  X O X\n  2  O X O\n  3  X . .\n"
        in command("play", "tictactoe", "--seats", "Mine:First, Mine.py:First").output
    )
    report = command(
        "simulate", "tictactoe", "--games", 3, "--seats", "Mine:First,Mine:First", "--format", "json"
    )
    assert json.loads(report.stdout)["wins"] == [3, 0]


def test_a_users_bot_can_neither_peek_nor_change_the_game():
    game = arbitre.load("kuhn").new_game(chance="explicit")
    game.choose(0)
    game.choose(1)  # The rival holds the king.
    decision, bot = game.decision, make_bot("Mine:peeking", 0, 0)
    assert {bot(game, decision) for _ in range(20)} == {0, 1}
    assert game.decision is decision


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("failing", r"ZeroDivisionError.*\(Mine.py, line 2\)"),
        ("wordy", "answered 'Bet'.*from 0 to 1"),
        ("negative", "answered -1"),
        ("silent", "answered None"),
    ],
)
def test_a_users_bot_that_fails_is_named(name, words):
    game = arbitre.load("kuhn").new_game()
    with pytest.raises(BotError, match=f"`Mine:{name}`.*{words}"):
        make_bot(f"Mine:{name}", 0, 0)(game, game.decision)


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        ("mtcs", "Did you mean `mcts`?"),
        ("mtcs:200", "Did you mean `mcts`?"),
        *[
            (f"mcts:{budget}", "as in `mcts:200`")
            for budget in ("", "0", "-3", "1.5", "0s", "2m", "9999s", "9" * 5000)
        ],
        ("random:3", "takes nothing after its name"),
        ("absent:First", "there is no absent.py in this folder"),
        ("Mine:Frist", "Did you mean `First`?"),
        ("Mine:", "write `mine:greedy`"),
        ("some/where.py:First", "write `mine:greedy`"),
        ("broken:First", "'a_lost_module' (broken.py, line 2)"),
    ],
    ids=lambda text: text[:20],
)
def test_a_seat_that_cannot_be_made_is_wrong_usage(command, seat, words):
    result = command("play", "tictactoe", "--seats", f"human,{seat}")
    assert result.exit_code == 2
    assert words in result.output


def test_a_save_keeps_a_budget_but_never_runs_python_by_itself(command):
    command("play", "tictactoe", "--seats", "human,mcts:5", "--save", "g.json", input="1\nquit\n")
    assert "O (mcts:5)" in command("play", "--resume", "g.json", input="quit\n").output
    command("play", "--resume", "g.json", "--seats", "human,Mine:First", input="1\nquit\n")
    del sys.modules["Mine"]
    result = command("play", "--resume", "g.json", input="quit\n")
    assert result.exit_code == 1
    assert "Say who plays with --seats" in result.output
    assert "Mine" not in sys.modules
