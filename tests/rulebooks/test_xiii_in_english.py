"""XIII is written in French, and ships with a whole English translation."""

import random
import re
import shutil
from pathlib import Path

import arbitre
from arbitre.presentation.pages import pages_of
from arbitre.presentation.questions import question
from arbitre.presentation.sight import Sight
from babel.messages.pofile import read_po

XIII = Path(__file__).parents[2] / "rulebooks" / "xiii"
FRENCH = re.compile(r"[«»àèêç\u00a0]|\b(le|la|les|une?|des?|du|et|au|pour|sur|vous|qui)\b", re.IGNORECASE)
FOREIGN_NAMES = re.compile("Marquis de Préseau|María de los Santos")


def test_the_translation_lacks_no_text(command, tmp_path):
    copy = shutil.copytree(XIII, tmp_path / "xiii")
    assert command("translate", copy, "--to", "en").exit_code == 0
    with (copy / "translations" / "en.po").open("rb") as file:
        catalogue = read_po(file)
    assert [text.id for text in catalogue if text.id and (text.fuzzy or not text.string)] == []


def test_no_french_is_read_in_an_english_game(loaded):
    game, chooser, texts = loaded("xiii").new_game(4, 8), random.Random(8), []
    while decision := game.decision:
        if decision.seat == 0:
            sight = Sight(game, 0, "en")
            asked = question(game, decision, sight, sight.voice)
            texts += [sight.view["summary"], asked.prompt, *[f"{it.label} {it.note}" for it in asked.offers]]
        game.choose(chooser.randrange(len(decision.options)))
    texts += [entry["text"] for entry in arbitre.story(game, 0, "en")]
    texts += [page.markdown for page in pages_of(sight.voice)]
    assert any(" opens fire: " in text for text in texts)
    assert [text for text in texts if FRENCH.search(FOREIGN_NAMES.sub("", text))] == []
