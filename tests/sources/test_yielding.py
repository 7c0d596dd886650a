"""A name that a bundled rulebook has gained yields to an overlay's own."""

import arbitre
import pytest
from arbitre.sources import bundled_names, yielding
from arbitre.sources.finding import bundled_folder
from arbitre.sources.layers import read_layers
from arbitre.syntax import Faults

BASE = """
kind Card:
    cost: int = 1
    charges: int = 2
    value worth -> int = self.cost + self.charges
Card ace
value bonus = 10
menu fixes
phase game:
    players[0].score = ace.worth + bonus
example "old": expect ace.cost == 1
example "new": expect bonus == 10
invariant "new too": bonus == 10
"""


@pytest.fixture
def overlay(write_book, tmp_path, monkeypatch):
    """Over a bundled rulebook whose release had no `charges`, `worth`, `bonus` or `fixes`."""
    (tmp_path / "bundled").mkdir()
    write_book(BASE, "referee: fixes\ndisplay: {hide: [charges]}", "base").rename(
        tmp_path / "bundled" / "base"
    )
    (tmp_path / "base.txt").write_text("Card cost ace game")
    (tmp_path / "base.titles.txt").write_text("old\nretitled since\n")
    monkeypatch.setattr(yielding, "bundled_folder", lambda: tmp_path / "bundled")
    monkeypatch.setattr(yielding, "RELEASED_NAMES", tmp_path)
    return lambda rules: arbitre.load(write_book(rules, f"extends: {tmp_path / 'bundled' / 'base'}"))


def test_each_side_keeps_its_own(overlay):
    book = overlay(
        """
        extend Card:
            charges: text = "many"
        value bonus = 100
        value worth(c: Card) -> int = 1000
        state fixes: int = 0
        after game: players[1].score = bonus + ace.worth + fixes + (5 if ace.charges == "many" else 0)
        """
    )
    assert book.new_game().scores == [1 + 2 + 10, 100 + 1000 + 5]
    assert book.rulebook.display.hide == ["charges_"]
    assert book.rulebook.events[book.rulebook.display.referee].sort == "menu"


def test_an_overlay_may_also_use_and_change_the_new_names(overlay):
    book = overlay("replace value bonus = 20\nextend ace:\n    charges: 5")
    assert book.new_game().scores == [1 + 5 + 20, 0]


def test_an_overlay_is_spared_new_examples_and_invariants(overlay):
    rulebook = overlay('remove "retitled since"\nremove "new"').rulebook
    assert ([it.name for it in rulebook.examples], rulebook.invariants) == (["old"], [])
    assert overlay('remove "old"').rulebook.examples == []


@pytest.mark.parametrize(
    ("own", "rules", "scores"),
    [
        ("kind: true", "after game: players[1].score = 5 if options.kind else 0", [1, 5]),
        ("kind: 7", "", [1, 0]),
        ("kind: true", "", [2, 0]),
        ("size: 3", "after game: players[1].score = options.size", [3, 3]),
    ],
)
def test_a_new_option_yields_to_an_overlay_that_makes_its_own_use_of_the_name(
    overlay, write_book, tmp_path, own, rules, scores
):
    game = "phase game: players[0].score = options.size * (2 if options.kind else 1)"
    base = write_book(game, "options: {size: 1, kind: false}", "sized").rename(tmp_path / "bundled" / "sized")
    (tmp_path / "sized.txt").write_text("game")
    (tmp_path / "sized.options.txt").write_text("size\n")
    book = arbitre.load(write_book(rules, f"extends: {base}\noptions: {{{own}}}"))
    assert book.new_game().scores == scores


def test_a_released_name_still_clashes(overlay):
    with pytest.raises(arbitre.RulebookError, match="already a thing called `ace`"):
        overlay("Card ace")


@pytest.mark.parametrize("name", [it for it in bundled_names() if yielding.released_names(it) is not None])
def test_a_bundled_rulebook_keeps_the_names_that_it_was_released_with(name):
    """A new declaration that took a released parameter's name could not yield, since hooks use that name."""
    layer = read_layers(bundled_folder() / name, Faults())[-1]
    paragraphs = (yielding.RELEASED_NAMES / f"{name}.txt").read_text("utf-8").split("\n\n")
    declared, parameters = (set(it.split()) for it in paragraphs)
    now = set(yielding.declared_names(layer))
    assert declared - now == parameters - yielding.parameter_names(layer) == set()
    assert (now - declared) & parameters == set()
