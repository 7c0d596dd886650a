"""Compiled rulebooks and saved games."""

import json
import os
import shutil
import subprocess
import sys

import arbitre
import pytest

RULES = """
    kind Card
    Card ace "Ace": copies: 2
    Card king "King"
    phase game:
        let made = new Card
        for p in players:
            p.score = position(every(Card), ask p "Which?" one of every(Card)) + roll 1d100
"""


@pytest.fixture
def save(book_of, tmp_path):
    game = book_of(RULES).new_game(seed=3)
    game.choose(1)
    game.choose(3)
    game.save(tmp_path / "save.json")
    return tmp_path / "save.json"


def test_answers_are_saved_by_value(save):
    assert [step["answer"] for step in json.loads(save.read_bytes())["steps"]] == [
        {"thing": "ace#2"},
        {"thing": "Card@1"},
    ]


def test_a_save_outlives_new_labels_and_a_new_order(save, book_of):
    edited = book_of(
        RULES.replace('"Ace"', '"One"').replace("one of every(Card)", "one of reversed(every(Card))")
    )
    assert arbitre.resume(save, edited).scores == arbitre.resume(save).scores


def test_edited_rules_name_the_first_step_that_differs(save, book_of):
    with pytest.raises(arbitre.ReplayError, match=r'step 2 differs.*"Card@1"'):
        arbitre.resume(save, book_of(RULES.replace("let made = new Card", "pass")))


def test_a_compiled_file_runs_with_its_sources_gone(write_book, tmp_path):
    folder = write_book(RULES)
    arbitre.load(folder).save(tmp_path / "a.json")
    moved = shutil.move(folder, tmp_path / "elsewhere")
    arbitre.load(moved).save(tmp_path / "b.json")
    shutil.rmtree(moved)
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    assert arbitre.load(tmp_path / "a.json").new_game().decision.prompt == "Which?"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version":1', '"version":2', "later arbitre"),
        ('"op":"every"', '"op":"__import__"', "not an operation"),
        ('"op":"every","ref":5', '"op":"every","ref":99', "refers to nothing"),
        ('"copies":2', '"copies":"2"', "things/0/copies"),
        ('"copies":2', '"copies":2.0', "decimal point"),
        ('"start":5', '"start":500', "past the end"),
        ('"features":[', '"features":["teleport",', "teleport"),
        ('"house":[]}', '"house":[', "not valid JSON"),
    ],
)
def test_a_damaged_compiled_file_is_refused(book_of, tmp_path, old, new, words):
    path = tmp_path / "book.json"
    book_of(RULES).save(path)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(arbitre.RulebookError, match=words):
        arbitre.load(path)


def test_a_save_is_held_to_its_schema(save):
    with pytest.raises(arbitre.RulebookError, match="It is a saved game"):
        arbitre.load(save)
    save.write_text(save.read_text().replace('"chance":"seeded"', '"chance":"rigged"'))
    with pytest.raises(arbitre.RulebookError, match="at chance"):
        arbitre.resume(save)


PLAY = """
import json, random, arbitre
book = arbitre.load("xiii")
game, chooser = book.new_game(players=3, seed=5), random.Random(1)
while not game.over:
    game.choose(chooser.randrange(len(game.decision.options)))
print(json.dumps([book.document, game.journal, game.log(0), game.view(1)]))
"""


def test_the_hash_seed_changes_neither_the_compiled_file_nor_the_game():
    def played(seed):
        return subprocess.check_output(
            [sys.executable, "-c", PLAY], env=os.environ | {"PYTHONHASHSEED": seed}
        )

    assert played("1") == played("2")


@pytest.mark.parametrize(("first", "score"), [(0, 1 * 2 + 3), (1, (1 + 3) * 2)])
def test_a_save_tells_apart_two_hooks_of_one_thing(book_of, tmp_path, first, score):
    rules = """
        kind Charm: in play if true
        Charm ring:
            after gain: players[0].score *= 2
            after gain: players[0].score += 3
        rule gain(): players[0].score = 1
        phase game:
            ring.owner = players[0]
            gain()
    """
    game = book_of(rules, "hook_order: owner").new_game(2, 0)
    game.choose(first)
    game.save(tmp_path / "game.json")
    assert arbitre.resume(tmp_path / "game.json").scores[0] == game.scores[0] == score


def test_a_save_keeps_which_of_a_seats_open_questions_was_answered(book_of, tmp_path):
    game = book_of("""
        adjust decider: result = players[0]
        phase game:
            let bids = secretly {p: ask p "Your bid?" one of 0..3 for p in players}
            for p in players: p.score = bids[p]
    """).new_game(2, 0)
    game.choose(3, game.decisions[1])
    game.choose(1)
    game.save(tmp_path / "game.json")
    assert arbitre.resume(tmp_path / "game.json").scores == game.scores == [1, 3]
