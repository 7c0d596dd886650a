"""Catalogues as translators and their programs save them."""

import arbitre
import pytest
from arbitre.sources.files import stamps

RULES = 'phase game:\n    say "Hello"\n    say "{players[0]} wins"'
HELLO = 'msgid "Hello"\nmsgstr "Hé"\n'


@pytest.fixture
def with_catalogue(write_book):
    def write(content, name="fr.po"):
        folder = write_book(RULES)
        (folder / "translations").mkdir(exist_ok=True)
        (folder / "translations" / name).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return folder

    return write


@pytest.mark.parametrize(
    "content",
    [
        *[HELLO.replace("\n", "\r\n").encode(it) for it in ("utf-8-sig", "utf-16", "cp1252")],
        f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n{HELLO}'.encode("cp1252"),
        '  msgid\t"Hel"\n"lo"  \nmsgstr"Hé"',
        f'{HELLO}\n#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "Vieux"',
        f'{HELLO}\n#, fuzzy\nmsgid "Maybe"\nmsgstr "Peut-être"\n\nmsgid "Not yet"\nmsgstr ""',
    ],
)
def test_only_finished_translations_are_compiled(content, with_catalogue):
    book = arbitre.load(with_catalogue(content))
    assert (book.rulebook.display.translations, book.warnings) == ({"fr": {"Hello": "Hé"}}, [])


@pytest.mark.parametrize(
    ("rest", "code", "line"),
    [
        ('msgid "{p} wins"\nmsgstr "{joueur} gagne"', "translation-holes", 4),
        ('msgid ""\n"{p} wins"\nmsgstr "Gagné"', "translation-holes", 5),
        ('msgid "{p} wins"\nmsgstr "{p gagne"', "translation-holes", 4),
        ('msgid "a"\nmsgstr "b', "bad-catalogue", 4),
        ('msgid "a"\nmsgstr "un "b" c"', "bad-catalogue", 4),
        ('msgid "a"\nmsgstr “b”', "bad-catalogue", 4),
        ('msgid "a"\n\nmsgid "b"\nmsgstr ""', "bad-catalogue", 3),
        ('msgid "a"', "bad-catalogue", 3),
        ('msgstr "again"', "bad-catalogue", 3),
        ("<<<<<<< HEAD", "bad-catalogue", 3),
        (f"\n{HELLO}", "bad-catalogue", 4),
    ],
)
def test_a_fault_is_a_warning_at_its_line(rest, code, line, with_catalogue):
    book = arbitre.load(with_catalogue(HELLO + rest))
    assert [(it.code, it.file[-5:], it.line) for it in book.warnings] == [(code, "fr.po", line)]
    assert book.rulebook.display.translations == ({} if code == "bad-catalogue" else {"fr": {"Hello": "Hé"}})


def test_a_catalogue_must_be_named_for_its_language(with_catalogue):
    assert [it.code for it in arbitre.load(with_catalogue(HELLO, "french.po")).warnings] == ["bad-catalogue"]


@pytest.mark.parametrize("content", ['msgid "Log in as {name}"\nmsgstr "Connexion"', "notes", b"\0\1", ""])
def test_the_catalogues_of_something_else_are_left_alone(content, with_catalogue):
    book = arbitre.load(with_catalogue(content))
    assert (book.rulebook.display.translations, book.warnings) == ({}, [])


def test_the_cache_and_the_watcher_follow_a_catalogue(with_catalogue):
    for word in ("Hé", "Salut"):
        folder = with_catalogue(HELLO.replace("Hé", word))
        assert arbitre.load(folder).rulebook.display.translations["fr"]["Hello"] == word
    assert folder / "translations" / "fr.po" in stamps(str(folder))
