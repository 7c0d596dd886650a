import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import arbitre
import pytest
from arbitre.playing import state_of
from arbitre.presentation.story import Narrator
from arbitre.runtime import machine
from arbitre.terminal.screen import Screen

COUNTING = """
    phase game:
        repeat 3 times:
            for p in players: p.score += ask p "How many?" one of 1..9
"""


@pytest.fixture(autouse=True)
def counting(book):
    book(COUNTING)


def test_a_resumed_game_is_the_game_that_was_never_left(play):
    play("b --seats random,human --seed 5 --save whole.json", "1", "2", "3")
    assert "arbitre play --resume g.json" in play(
        "b --seats random,human --seed 5 --save g.json", "1", "quit"
    )
    assert "The game is over" in play("--resume g.json", "2", "3")
    assert Path("g.json").read_bytes() == Path("whole.json").read_bytes()


def test_seats_can_be_changed_on_resuming_but_not_the_game(play):
    play("b --seed 5 --save g.json", "1")
    assert "has 2 players" in play("--resume g.json --seats human", status=2)
    for change in ("--seed 6", "--real-dice", "--todo ask", "--option x=1"):
        assert "cannot change a saved game" in play(f"--resume g.json {change}", status=2)
    play("--resume g.json --seats random,random --seed 5")
    assert arbitre.resume("g.json").over
    assert json.loads(Path("g.json").read_bytes())["notes"] == {"seats": ["random", "random"]}


def test_a_save_from_python_can_be_played(play):
    arbitre.load("b").new_game().save("g.json")
    assert "Player 1 (human), Player 2 (mcts)" in play("--resume g.json")


def test_resuming_into_another_file_leaves_the_first(play, answers):
    play("b --save g.json", "1")
    play("--resume g.json --save branch.json", "2")
    assert answers()[::2] == [1]
    assert answers("branch.json")[::2] == [1, 2]


def test_it_is_saved_before_each_question(play, answers, monkeypatch):
    saved = []
    monkeypatch.setattr(Screen, "read", lambda *_: saved.append(len(answers())) or "1")
    play("b --seats human,human --save g.json")
    assert saved == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("content", ["My novel", "[1]", '{"format": "arbitre-game"}'])
def test_another_file_is_not_overwritten(play, content):
    Path("g.json").write_text(content)
    assert "Give another name" in play("b --save g.json", status=1)
    assert "Not saved." in play("b", "save g.json")
    assert Path("g.json").read_text() == content


@pytest.mark.parametrize("seed", [1, 2])
def test_a_new_game_does_not_replace_one_in_progress(play, answers, seed):
    play("b --seed 1 --save g.json", "4")
    assert "--resume g.json" in play(f"b --seed {seed} --save g.json", status=1)
    assert answers()[0] == 4


def test_an_empty_file_and_the_same_bots_game_may_be_overwritten(play):
    Path("g.json").touch()
    for _ in range(2):
        play("b --seats random,random --seed 1 --save g.json")
    assert arbitre.resume("g.json").over


def test_a_file_replaced_during_play_is_left_alone(play, answers, monkeypatch):
    lines = iter(["4", "quit"])
    monkeypatch.setattr(Screen, "read", lambda *_: Path("g.json").write_text("Notes") and next(lines))
    assert "Not saved." in play("b --save g.json")
    assert Path("g.json").read_text() == "Notes"
    assert answers("rescued/b-1.json")[0] == 4


def test_save_takes_a_name_as_typed_and_goes_on_saving(play, answers):
    output = play("b", "save nowhere/g.json", "save a\0b", 'SAVE "My Game.json"', "4")
    assert output.count("Not saved.") == 2
    assert answers("My Game.json")[0] == 4


def test_the_end_of_input_loses_nothing(play, answers):
    assert "nothing is saved" in play("b")
    for number in (1, 2):
        assert f"b-{number}.json" in play("b", str(number))
    assert [answers(f"rescued/b-{number}.json")[0] for number in (1, 2)] == [1, 2]


def test_ctrl_c_in_the_middle_of_a_rule_loses_nothing(play, answers, monkeypatch):
    run = machine.run

    def interrupted(game, answer):
        if answer == 7:
            game.stack.clear()
            raise KeyboardInterrupt
        run(game, answer)

    monkeypatch.setattr(machine, "run", interrupted)
    assert "To go on" in play("b --seats human,human", "3", "7")
    assert answers("rescued/b-1.json") == [3]


def test_a_rule_error_shows_its_chain_and_saves(play, book):
    book("""
        rule share(n: int): players[0].score = 6 / (n - 1)
        phase game: share(ask players[0] "Among?" one of 1..2)
    """)
    output = play("b --seed 3", "1", status=1)
    assert output.index("divides by zero") < output.index("game.rules:2") < output.index("game.rules:3")
    assert arbitre.resume("rescued/b-1.json").error
    assert "divides by zero" in play("--resume rescued/b-1.json", status=1)


def test_an_answer_is_added_to_the_file_and_no_old_line_is_worded_again(play, answers, monkeypatch):
    worded, files, is_heard = [], [], Narrator._is_heard
    monkeypatch.setattr(Narrator, "_is_heard", lambda *given: worded.append(given[1]) or is_heard(*given))
    monkeypatch.setattr(Screen, "read", lambda *_: files.append(Path("g.json").stat().st_ino) or "2")
    play("b --seats human,human --save g.json")
    assert len(set(files)) == 1 and answers() == [2] * 6
    assert len(worded) == state_of(arbitre.resume("g.json")).history_length
    assert sorted(os.listdir()) == ["b", "g.json"]


def test_undo_takes_an_answer_out_of_each_file_that_is_saved_again(play, answers):
    typed = ["1", "8", "9", "save other.json", "undo", "3", "4", "save g.json", "5"]
    play("b --seats human,human --save g.json", *typed)
    assert (answers("other.json"), answers()) == ([1, 3, 4], [1, 3, 4, 5])


def test_a_disk_that_fills_leaves_the_earlier_save_and_catches_up(play, answers, monkeypatch):
    resource, seen = pytest.importorskip("resource"), []
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    def typed(*_):
        seen.append(Path("g.json").read_bytes())
        is_full = len(seen) in (2, 3)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(seen[-1]) + 9, usual[1]) if is_full else usual)
        return str(len(seen))

    monkeypatch.setattr(Screen, "read", typed)
    try:
        assert play("b --seats human,human --save g.json").count("Not saved.") == 1
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert seen[1] == seen[2] == seen[3] and answers() == [1, 2, 3, 4, 5, 6]


def test_programs_that_save_to_one_file_do_not_hold_each_other_off():
    game = arbitre.load("b").new_game()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(game.save, ["g.json"] * 40))
    assert arbitre.resume("g.json").seed == game.seed
