import ast
from pathlib import Path

import pytest
from arbitre import cli, terminal
from arbitre.wording.catalogues import catalogue
from arbitre.wording.patterns import holes_of

MARKET = """
    menu marché "Que faire ?"
    action acheter "Acheter"(n "Combien ?" from 1..2, couleur "Couleur ?" from ["rouge", "bleu"]) in marché:
        player.score += n
    action vendre "Vendre" in marché:
        requires player.score > 0 else "Rien à vendre."
    action secourir "Sauver le roi" in marché: say "Sauvé."
    phase game:
        offer marché to players[0]
        if ask players[0] "Encore ?": say "Bis."
"""


@pytest.fixture
def jouer(play, book):
    book(MARKET, "locale: fr")
    return lambda *lines, options="": play(f"b {options}", *lines).replace("\u00a0", " ")


def test_all_that_the_terminal_says_has_its_french():
    french, said = catalogue("fr"), 0
    for path in [*Path(terminal.__file__).parent.glob("*.py"), Path(cli.__file__).with_name("replay.py")]:
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(call, ast.Call) or not call.args or not isinstance(call.args[0], ast.Constant):
                continue
            name, english = ast.unparse(call.func), call.args[0].value
            if name.endswith(("voice.say", "voice.count")):
                said += 1
                for text in french.plurals[english] if name.endswith("count") else [french.texts[english]]:
                    assert set(holes_of(text)) == set(holes_of(english)), english
            elif name.endswith(("Unclear", "screen.say", "screen.complain", "plain")):
                assert not any(map(str.isalpha, english)), english
    assert said > 100


def test_a_game_is_played_with_french_commands(jouer):
    lines = ["aide", "pourquoi", "ach", "1", "retour", "2", "rouge", "annuler", "bleu", "voir", "journal 1"]
    output = jouer(*lines, "9", "sauver p.json", "oui")
    for words in (
        "Joueur 1 (humain)",
        "aide règles",
        "Vendre  Rien à vendre.\n",
        "Acheter › 2 ›\nJoueur 1 : Couleur ?",
        "Annulé.",
        "1. Oui\n  2. Non",
        "Il n’y a pas de choix 9.",
        "sauvegardée dans p.json",
        "Bis.",
        "La partie est terminée",
        "Joueur 1 gagne.",
    ):
        assert words in output


@pytest.mark.parametrize(
    ("line", "agrees"), [("yes", True), ("y", True), ("o", True), ("no", False), ("NON", False)]
)
def test_english_commands_and_labels_still_work(jouer, line, agrees):
    output = jouer("why", "sauver le", "undo", "sauver le roi", line)
    assert "Rien à vendre." in output and "Annulé." in output and "La partie est terminée" in output
    assert ("Bis." in output) == agrees


@pytest.mark.parametrize("line", ["done", "terminé", "TERM"])
def test_a_list_ends_in_either_language(play, book, line):
    book(
        'phase game:\n    let l = ask players[0] "Quoi ?" up to 2 of ["a", "b"]\n    say "{count(l)} pris."',
        "locale: fr",
    )
    assert "1 pris." in play("b", "a", line)


def test_a_failed_save_is_told_in_french(jouer):
    Path("pris.json").write_text("x")
    output = jouer("sauver pris.json", "sauver pris.json/p.json", "quitter")
    assert "pris.json existe déjà" in output
    assert "Impossible d’écrire" in output and "Cannot" not in output
    assert "Rien n’a été joué" in output


def test_a_save_does_not_depend_on_the_locale(jouer, play, command):
    jouer("sauver le roi", options="--seed 1 --save fr.json")
    assert "Player 1 (human)" in jouer("sauver le roi", options="--seed 1 --save en.json --locale en")
    assert Path("fr.json").read_bytes() == Path("en.json").read_bytes()
    assert "1. Oui" in play("--resume en.json")
    assert "n’est pas terminée, après 1 décision." in command("replay", "en.json").stdout
    assert "not over, after 1 decision." in command("replay", "fr.json", "--locale", "en").stdout


@pytest.mark.parametrize("locale", ["de", "fr_CA", "FR-fr", "fr_FR.UTF-8", "../x"])
def test_an_unknown_locale_falls_back_to_the_rulebooks(jouer, locale):
    output = jouer(options=f"--locale {locale}")
    assert "Joueur 1 (humain)" in output
    assert ("The languages are: en, fr." in output) == (locale in ("de", "../x"))
