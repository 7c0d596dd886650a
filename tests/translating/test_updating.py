"""`arbitre translate` on a catalogue that a translator has worked on."""

import arbitre
import pytest
from arbitre import translating

RULES = """
phase game:
    let p = players[0]
    say "{p} wakes"
    say "The night falls on the town"
    say "Farewell"
"""
FRENCH = {"{p} wakes": "{p} s’éveille", "The night falls on the town": "La nuit tombe", "Farewell": "Adieu"}


def told(folder, locale="fr"):
    entries = arbitre.story(arbitre.load(folder).new_game(), 0, locale)
    return [entry["text"] for entry in entries if entry["kind"] == "say"]


def test_a_second_run_changes_nothing(write_book, translated):
    translated(folder := write_book(RULES), FRENCH.get)
    translated(folder)
    before = (folder / "translations" / "fr.po").read_bytes()
    translated(folder)
    assert (folder / "translations" / "fr.po").read_bytes() == before


def test_no_translation_is_lost_when_the_rules_change(write_book, translated):
    translated(folder := write_book(RULES), FRENCH.get)
    write_book('phase game:\n    say "{players[1]} wakes"\n    say "The night falls on the towns"')
    catalog = translated(folder)
    assert catalog["{players[1]} wakes"].string == "{players[1]} s’éveille"
    reworded = catalog["The night falls on the towns"]
    assert (reworded.string, reworded.fuzzy) == ("La nuit tombe", True)
    assert {it.string for it in catalog.obsolete.values()} == {"La nuit tombe", "Adieu"}
    assert told(folder) == ["Joueur 2 s’éveille", "The night falls on the towns"]

    translated(write_book(RULES))
    assert told(folder) == ["Joueur 1 s’éveille", "La nuit tombe", "Adieu"]


def test_an_overlay_lists_only_what_its_base_lacks_and_may_override_it(write_book, translated):
    translated(write_book(RULES, name="base"), FRENCH.get)
    folder = write_book('after game: say "Again"', "extends: ../base")
    listed = {message.id for message in translated(folder, {"Again": "Encore"}.get)}
    assert "Again" in listed and listed.isdisjoint(FRENCH)
    with (folder / "translations" / "fr.po").open("a") as stream:
        stream.write('msgid "{who} wakes"\nmsgstr "Debout, {who}"\n')
    translated(folder)
    assert told(folder) == ["Debout, Joueur 1", "La nuit tombe", "Adieu", "Encore"]


def test_a_region_falls_back_to_its_language(write_book, translated):
    translated(folder := write_book(RULES), FRENCH.get)
    translated(folder, {"Farewell": "Bye"}.get, "fr_CA")
    assert told(folder, "fr-ca")[1:] == ["La nuit tombe", "Bye"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('msgid "Farewell"\nmsgstr "Adieu\n', "fr.po:2"),
        ('msgid "Log in"\nmsgstr "Connexion"\n', "not a catalogue"),
    ],
)
def test_a_broken_or_foreign_file_is_left_as_it_is(content, said, write_book, command):
    path = write_book(RULES) / "translations" / "fr.po"
    path.parent.mkdir()
    path.write_text(content)
    result = command("translate", path.parents[1], "--to", "fr")
    assert (result.exit_code, said in result.output, path.read_text()) == (1, True, content)


def test_an_installed_rulebook_is_not_written_to(tmp_path, write_book, command, monkeypatch):
    folder = write_book(RULES)
    monkeypatch.setattr(translating, "bundled_folder", lambda: tmp_path)
    refused = command("translate", folder, "--to", "de")
    assert refused.exit_code == 1 and "--extends" in refused.output
    assert command("translate", folder, "--to", "de", "-o", tmp_path / "de.po").exit_code == 0
    assert 'msgid "Farewell"' in (tmp_path / "de.po").read_text()
    assert not (folder / "translations").exists()


def test_another_file_starts_from_the_rulebooks_catalogue(tmp_path, command):
    assert command("translate", "starter", "--to", "fr", "-o", tmp_path / "out.po").exit_code == 0
    assert 'msgstr "Perle"' in (tmp_path / "out.po").read_text(encoding="utf-8")


@pytest.mark.parametrize("language", ["French", "../fr", ""])
def test_a_language_is_given_by_its_code(language, write_book, command):
    result = command("translate", write_book(RULES), "--to", language)
    assert result.exit_code == 2 and "not a language code" in result.output
