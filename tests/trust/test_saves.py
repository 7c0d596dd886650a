import errno
import os
import subprocess
import sys

import arbitre
import pytest

RULES = """
    phase game:
        repeat 50 times:
            players[0].score += ask players[0] "Add what?" one of 1..3
            say "Total {players[0].score}."
"""


@pytest.fixture
def save(book_of, tmp_path):
    game = book_of(RULES).new_game(seed=1)
    for option in (0, 1, 2):
        game.choose(option)
    game.save(tmp_path / "save.json")
    return tmp_path / "save.json"


def test_a_save_cut_at_any_byte_resumes_from_its_last_whole_step_or_says_why(save):
    whole = save.read_bytes()
    header = whole.index(b"\n")
    for length in [*range(0, header, 37), *range(header - 3, len(whole))]:
        save.write_bytes(whole[:length])
        if length < header:
            with pytest.raises(arbitre.RulebookError, match=r"cut short|damaged"):
                arbitre.resume(save)
        else:
            steps = min(3, whole[header:length].count(b"}"))
            assert arbitre.resume(save).scores[0] == [0, 1, 3, 6][steps]


def test_a_killed_process_keeps_what_it_acknowledged_and_holds_off_a_second_one(save, command):
    words = [sys.executable, "-u", "-m", "arbitre", "play", "--resume", save]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        child.stdin.write("3\n")
        child.stdin.flush()
        assert any("Total 9." in line for line in child.stdout)
        second = command("play", "--resume", save, input="1\n")
        child.kill()
    assert second.exit_code == 1 and "another process" in second.stderr
    assert arbitre.resume(save).scores[0] == 9
    assert command("play", "--resume", save, input="1\nquit\n").exit_code == 0
    assert arbitre.resume(save).scores[0] == 10


@pytest.mark.parametrize(("step", "number"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_full_or_read_only_disk_harms_no_file(save, monkeypatch, step, number):
    game, before = arbitre.resume(save), {path: path.read_bytes() for path in save.parent.glob("*.json*")}
    game.choose(0)

    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, step, refuse)
    with pytest.raises(arbitre.ArbitreError, match=os.strerror(number)):
        game.save(save)
    assert {path: path.read_bytes() for path in save.parent.iterdir() if path.is_file()} == before


def test_compile_replaces_only_a_compiled_rulebook(save, command, tmp_path):
    before = save.read_bytes()
    assert command("compile", "kuhn", "-o", save).exit_code == 1 and save.read_bytes() == before
    assert [
        command("compile", name, "-o", tmp_path / "book.json").exit_code for name in ("kuhn", "leduc")
    ] == [0, 0]


def test_a_game_keeps_its_rules_until_it_is_moved_to_others(save, command, write_book):
    doubled = write_book(
        RULES.replace('+= ask players[0] "Add what?" one of 1..3', '+= 2 * (ask players[0] "?" one of 1..3)')
    )
    assert arbitre.resume(save).scores[0] == 6
    before = save.read_bytes()
    narrowed = write_book(RULES.replace("1..3", "1..2"), name="narrowed")
    refused = command("play", "--resume", save, "--with", narrowed)
    assert refused.exit_code == 1 and "step 3 differs" in refused.stderr and save.read_bytes() == before
    assert command("play", "--resume", save, "--with", doubled, input="quit\n").exit_code == 0
    assert arbitre.resume(save).scores[0] == 12
