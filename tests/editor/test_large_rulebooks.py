"""A large rulebook's edited file is checked alone first."""

import pytest
from arbitre.compiler import check_one_file, compile_folder
from arbitre.editor.checking import LARGE_RULEBOOK
from arbitre.sources import bundled_names, find
from lsprotocol import types

GAME = "value spare = 1\nphase game:\n    many()\n"
FILLER = "rule many:\n" + "    players[0].score += 1\n" * LARGE_RULEBOOK


def test_the_edited_file_is_published_first_and_then_the_whole(editor, write_book):
    folder = write_book(GAME, filler_rules=FILLER)
    game, filler = editor.type(folder / "game.rules"), folder / "filler.rules"
    assert [it.code for it in editor.faults(game)] == ["never-used"]

    def published(text):
        editor.publications.clear()
        editor.faults(editor.type(game, text))
        return [(uri == game.as_uri(), codes) for uri, codes in editor.publications]

    # The old warning stays in view until the whole check, which alone can find the new one.
    assert published(f"value other = 2\n{GAME}") == [(True, ["never-used"]), (True, ["never-used"] * 2)]
    assert published("phase game:\n    many(nobody)\n")[0] == (True, ["bad-arguments"])
    editor.faults(editor.type(game, f"{GAME}rule many: pass\n"))
    assert [it.code for it in editor.faults(game) + editor.faults(filler)] == ["duplicate-name"]


def test_after_quick_edits_the_last_one_decides(editor, write_book):
    game = editor.type(write_book(GAME, filler_rules=FILLER) / "game.rules")
    editor.faults(game)
    for number in range(5):
        editor.type(game, f"{GAME}    say missing_{number}\n")
        editor.ask(
            "textDocument/documentSymbol",
            types.DocumentSymbolParams(types.TextDocumentIdentifier(game.as_uri())),
        )
    [fault] = editor.faults(game)
    assert "missing_4" in fault.message


def test_a_checkpoint_can_abandon_a_check(write_book):
    def give_up():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        compile_folder(write_book(GAME), give_up)


@pytest.mark.parametrize("name", [name for name in bundled_names() if not name.startswith("baston")])
def test_a_sound_file_shows_no_fault_alone(name):
    folder = find(name)
    late = compile_folder(folder).effect_actions
    for path in folder.rglob("*.rules"):
        assert check_one_file(folder, lambda source, path=path: source.path == str(path), late) == []


def test_an_action_of_a_lasting_effect_in_another_file_is_not_called_unknown(write_book):
    rules = "menu main\nphase game:\n    forever:\n        action nap in main: pass\n"
    folder = write_book(rules, tests_rules='example "Nap":\n    answer nap()\n    game()\n')
    late = compile_folder(folder).effect_actions
    assert check_one_file(folder, lambda source: source.path.endswith("tests.rules"), late) == []
