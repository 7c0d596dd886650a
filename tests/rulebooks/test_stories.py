"""All that a player reads in seeded games of every bundled rulebook is in the players' words."""

import random
import re

import arbitre
import pytest
from arbitre.presentation.questions import question
from arbitre.presentation.sight import Sight
from arbitre.presentation.story import Narrator
from arbitre.sources import bundled_names

pytestmark = pytest.mark.parametrize(
    "name", [pytest.param(it, marks=pytest.mark.xdist_group(it)) for it in bundled_names()]
)

MOST_DECISIONS, DECISIONS_BETWEEN_LOOKS = 600, 25
PLACEHOLDER = re.compile(r"\[[^\]]*#\d+\]|[{}]|\w_\w|#\d|@\d|\b[Nn]one\b|<\w+ |\(\?\)|: \?")
# In capitals, TO is a characteristic of La Baston.
ENGLISH = re.compile(
    r"\b(the|and|their|from|(?-i:[Tt]o)|chooses|rolls?|goes|go|leaves?|answers|sees?|yes|no|nothing|done|back|pass|player"
    r"|once|per|requires|cannot|hidden|so far|number|of|with)\b|'s\b|\w\?",
    re.IGNORECASE,
)


def what_is_read(book, seed):
    """By one seat: its story, and now and then its question and the reasons against the other actions."""
    game = book.new_game(book.players[seed % len(book.players)], seed)
    narrator, chooser = Narrator(game, 0), random.Random(seed)
    for number in range(MOST_DECISIONS):
        if (decision := game.decision) is None:
            break
        if decision.seat == 0 and number % DECISIONS_BETWEEN_LOOKS < 3:
            asked = question(game, decision, Sight(game, 0), narrator.voice)
            yield from (asked.prompt, asked.so_far, *[f"{it.label} {it.note}" for it in asked.offers])
            yield from (reason for reasons in game.why_not().values() for reason in reasons)
        game.choose(chooser.randrange(len(decision.options)))
    entries = narrator.news(game)
    assert any(not entry["detail"] for entry in entries)
    for entry in entries:
        yield entry["text"]
        assert entry["kind"] != "answer" or re.search("“.+”|«.+»", entry["text"]), entry


@pytest.mark.parametrize("seed", range(2))
def test_no_placeholder_declared_name_or_english_word_is_read(name, seed, loaded):
    book = loaded(name)
    texts = set(what_is_read(book, seed))
    assert sorted(filter(PLACEHOLDER.search, texts)) == []
    if book.rulebook.display.locale == "fr":
        assert sorted(filter(ENGLISH.search, texts)) == []


def test_a_sample_tells_its_seat_the_same_story(name, loaded):
    game, chooser = loaded(name).new_game(seed=5, ask_single=True), random.Random(5)
    for _ in range(80):
        if game.decision:
            game.choose(chooser.randrange(len(game.decision.options)))
    for seat in range(len(game.players)):
        assert arbitre.story(game.sample(seat, 9), seat) == arbitre.story(game, seat)
