import sys
import unicodedata
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

pytestmark = pytest.mark.xdist_group("editor")

RULES = """\
enum Sign: skull, sun
die omen: skull, skull, sun, 1
kind Card:
    coût: int = 1
    in play if true
extend Player:
    zone hand: Card
zone deck: Card
value limit = 5
rule wound(victim: Player, amount: int):
    victim.score -= amount
menu main
action rest "Rest" in main: wound(player, limit)
table weather rolls 2d6:
    2-4 storm "Storm ```![x](y)"
    5-11 "Calm"
    12 "Omen"
phase game:
    for p in players:
        let c = top(p.hand)
        wound(p, c.coût + roll 1d4 + 1)
        offer main to p
        resolve weather
    move ace to deck
before wound(amount) if amount > 3: say roll omen
cannot rest if false
"""
CARDS = "name,coût,rules\nace,2,after wound(victim): pass\n"


@pytest.fixture
def game(editor, write_book):
    manifest = "data: [{file: cards.csv, kind: Card}]\noptions: {rounds: 3}"
    folder = write_book(RULES, manifest, cards_csv=CARDS)
    return editor.type(folder.rename(folder.with_name("le jeu #é")) / "game.rules")


def errors(editor, path):
    return [it.code for it in editor.faults(path) if it.severity == types.DiagnosticSeverity.Error]


def told(editor, location):
    path = Path(to_fs_path(location.uri))
    return path.name, location.range.start.line + 1, editor.covered(path, location.range)


def test_diagnostics_follow_the_unsaved_text_into_other_files(editor, game):
    cards = game.with_name("cards.csv")
    assert errors(editor, game) == []
    editor.type(game, RULES.replace("victim", "victims"))
    assert errors(editor, game) == []
    [fault] = editor.faults(cards)
    assert editor.covered(cards, fault.range) == "victim" and "Did you mean `victims`?" in fault.message
    editor.type(game, RULES)
    assert errors(editor, game) == errors(editor, cards) == []
    editor.type(game, "oops (")
    assert errors(editor, game) == ["unclosed-bracket"]
    editor.close(game)
    assert editor.faults(game) == editor.faults(cards) == []


@pytest.mark.parametrize("editor", ["utf-16", "utf-8"], indirect=True)
@pytest.mark.parametrize(("form", "start", "end"), [("NFC", "", "\n"), ("NFD", "\ufeff", "\r\n")])
def test_columns_are_right_after_accents_and_emoji(editor, write_book, form, start, end):
    def typed(text):
        return unicodedata.normalize(form, text)

    text = typed(f'{start}value dé "🎲é" = "🎲\u2028{{détail}}"{end}phase game: say "é🎲🎲 {{dé}}"{end}')
    path = editor.type(write_book() / "game.rules", text)
    [fault] = editor.faults(path)
    assert editor.covered(path, fault.range) == typed("détail")
    editor.type(path, text.replace(typed("{détail}"), ""))
    assert told(editor, editor.at("definition", path, typed("{|dé}"))) == ("game.rules", 1, typed("dé"))
    assert editor.at("definition", path, typed("🎲| {dé}")) is None


def test_a_manifest_or_a_sheet_saved_elsewhere_is_noticed(editor, game):
    assert errors(editor, game) == [] and editor.registered == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    for name, text in (("cards.csv", "name,coût\nace,lots\n"), ("rulebook.yaml", "name: x\nplayer: 2\n")):
        game.with_name(name).write_text(text, "utf-8")
        editor.notice(game.with_name(name))
        assert [it.range.start.line for it in editor.faults(game.with_name(name))] == [1]


def test_an_overlay_follows_unsaved_edits_to_its_base(editor, game, write_book):
    overlay = write_book(
        "after game: say limit\nextend Card: size: int = 0", f'extends: "../{game.parent.name}"', name="club"
    )
    club = editor.type(overlay / "game.rules")
    assert told(editor, editor.at("definition", club, "li|mit")) == ("game.rules", 9, "limit")
    assert told(editor, editor.at("definition", club, "extend C|ard")) == ("game.rules", 3, "Card")
    editor.type(game, RULES.replace("value limit", "value limits"))
    assert errors(editor, club) == errors(editor, game) == ["unknown-name"]


def test_a_file_with_no_rulebook_gets_its_syntax_checked(editor, tmp_path):
    path = editor.type(tmp_path / "never_saved.rules", "rule a: b()\nrule (")
    assert errors(editor, path) == ["unclosed-bracket"]
    assert "phase" in [item.label for item in editor.at("completion", path, "|rule a")]


@pytest.mark.parametrize(
    ("marked", "place"),
    [
        ("|wound(p,", ("game.rules", 10, "wound")),
        ("c.coût|", ("game.rules", 4, "coût")),
        ("|c.coût", ("game.rules", 20, "c")),
        ("-= a|mount", ("game.rules", 10, "amount")),
        ("deck: C|ard", ("game.rules", 3, "Card")),
        ("p.h|and", ("game.rules", 7, "hand")),
        ("cannot r|est", ("game.rules", 13, "rest")),
        ("omen: |skull", ("game.rules", 1, "skull")),
        ("move a|ce", ("cards.csv", 2, "ace")),
    ],
)
def test_go_to_definition(editor, game, marked, place):
    assert told(editor, editor.at("definition", game, marked)) == place


def test_references_reach_hooks_and_cells_and_keep_locals_apart(editor, game):
    def lines(marked, declaration):
        found = editor.at("references", game, marked, context=types.ReferenceContext(declaration))
        return [told(editor, it)[:2] for it in found]

    uses = [("cards.csv", 2), ("game.rules", 13), ("game.rules", 21), ("game.rules", 25)]
    assert lines("rule w|ound", False) == uses
    assert lines("before w|ound", True) == sorted([*uses, ("game.rules", 10)])
    assert lines("-= |amount", True) == [("game.rules", 10), ("game.rules", 11)]


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("1|d4 + 1", ["from 2 to 5, mean 3.5", "3 1/4 25.0% 75.0%"]),
        (
            "resolve w|eather",
            ["2-4 1/6 16.7% Storm", "5-11 29/36 80.6% Calm", "12 1/36 2.8% Omen", "````text"],
        ),
        ('5-11 "Ca|lm"', ["weather on 2d6: 5-11 29/36 80.6% Calm"]),
        ("s|torm", ["2-4 1/6"]),
        ("roll o|men", ["skull 1/2 50.0%", "1 1/4 25.0%"]),
        ("w|ound(p,", ["rule wound(victim: Player", "cards.csv:2 after wound", "game.rules:25 before wound"]),
        ("action r|est", ["game.rules:26 cannot rest"]),
        ("|c.coût", ["c: Card"]),
    ],
)
def test_hover_even_while_another_rule_is_faulty(editor, game, marked, shown):
    editor.type(game, f"{RULES}rule broken: nowhere()\n")
    text = " ".join(editor.at("hover", game, marked).contents.value.split())
    assert [piece for piece in shown if piece not in text] == []


@pytest.mark.parametrize(
    ("line", "offered", "withheld"),
    [
        ("        say c.|", "coût owner", "hand limit"),
        ("        say p.ha|", "hand score wound", "coût"),
        ('        say "{top(players[0].hand).|', "coût", "hand"),
        ("        say c.owner.|", "hand", "coût"),
        ("        say unknown.|", "hand coût", "limit"),
        ("        say Sign.|", "skull sun", "ace"),
        ("        say options.|", "rounds", "limit"),
        ("        say 1 + |", "p c limit ace sun count roll", "victim coût"),
        ("        # see p.|", "", "hand"),
        ('        say "Done.|', "", "hand limit"),
        ("instead of |", "wound rest move", "deck"),
        ("after wound(victim, |", "amount", "limit"),
        ("rule fresh(x: Card): say x.|", "coût", "hand"),
        ("Card joker:\n    in play if self.|", "coût", "hand"),
        ("use |", "grid", "limit"),
    ],
)
def test_completion_in_a_line_that_does_not_parse(editor, game, line, offered, withheld):
    editor.faults(game)
    above = "        offer main to p\n" if line[0] == " " else "cannot rest if false\n"
    editor.type(game, RULES.replace(above, f"{above}{line[:-1]}\n"))
    editor.faults(game)
    labels = {item.label for item in editor.at("completion", game, above + line)}
    assert set(offered.split()) <= labels and not labels & set(withheld.split())


def test_the_outline_nests_and_outlives_a_syntax_error(editor, game):
    editor.type(game, RULES.replace("menu main", "menu ("))
    params = types.DocumentSymbolParams(types.TextDocumentIdentifier(game.as_uri()))
    symbols = {it.name: it for it in editor.ask("textDocument/documentSymbol", params)}
    names = "Sign,omen,Card,Player,deck,limit,wound,rest,weather,game,before wound,cannot rest"
    assert list(symbols) == names.split(",")
    assert [it.name for it in symbols["weather"].children][1:] == ["Calm", "Omen"]
    assert (symbols["game"].range.start.line, symbols["game"].range.end.line) == (17, 23)
    assert editor.covered(game, symbols["Card"].children[0].selection_range) == "coût"


def test_a_missing_extra_is_named(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = command("lsp")
    assert result.exit_code == 1 and ".[editor]" in result.stderr
