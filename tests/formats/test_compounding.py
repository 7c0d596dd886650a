"""Files without the feature `extra-dice` keep their meaning: every `!` adds to its die. The first release made them."""

import json
import shutil
from pathlib import Path

import arbitre

FOLDER = Path(__file__).parent / "v1" / "compounding"
LOG = json.loads((FOLDER / "log.json").read_bytes())


def played(book):
    """Each of the four rolls is a 6, then a 5."""
    game = book.new_game(seed=1, chance="dice")
    for index in (0, *(5, 4) * 4):
        game.choose(index)
    return game


def outcome(game):
    return game.scores[0], [line["text"] for line in game.log(0)]


def test_the_compiled_file_counts_each_die_once():
    assert outcome(played(arbitre.load(FOLDER / "compiled.json"))) == (1 + 1 + 1 + 2, LOG)


def test_the_save_keeps_its_meaning_when_saved_again(tmp_path):
    game = arbitre.resume(FOLDER / "save.json")
    game.save(tmp_path / "again.json")
    assert outcome(game) == outcome(arbitre.resume(tmp_path / "again.json")) == (5, LOG)
    assert (tmp_path / "again.json").read_text() == (FOLDER / "save.json").read_text()


def test_the_source_counts_extra_dice_and_says_so(tmp_path):
    book = arbitre.load(FOLDER / "source")
    played(book).save(tmp_path / "save.json")
    assert arbitre.resume(tmp_path / "save.json").scores[0] == 2 + 2 + 2 + 2
    assert "extra-dice" in book.rulebook.features


def test_a_source_that_only_compounds_needs_no_feature(tmp_path):
    for path in shutil.copytree(FOLDER / "source", tmp_path / "source").iterdir():
        path.write_text(path.read_text().replace("d6!cs", "d6!!cs"))
    book = arbitre.load(tmp_path / "source")
    assert "extra-dice" not in book.rulebook.features
    assert outcome(played(book)) == (5, LOG)
