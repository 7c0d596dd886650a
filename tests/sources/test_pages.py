"""The pages for players that a manifest lists."""

import arbitre
import pytest
from arbitre.presentation.pages import pages_of
from arbitre.wording import Voice

RULES = "phase game: pass"


def pages(book, locale=None):
    return pages_of(Voice(book.first_state(), locale=locale))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_is_read_however_it_was_saved(encoding, book_of):
    saved = "\r\n# Règles\r\n\r\nÀ vous {de} jouer.\r\n".encode(encoding)
    book = book_of(RULES, "pages: [regles.md]", regles_md=saved)
    assert pages(book) == [("Règles", "# Règles\n\nÀ vous {de} jouer.\n")]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Welcome.\n\n## The goal ##\nWin.", "The goal"),
        ("The goal\n========\n", "The goal"),
        ("```\n\n# a map\n```\n\n# **Places**", "Places"),
        ("No heading.", "Lore"),
        ("", "Lore"),
    ],
)
def test_the_title_is_the_first_heading(text, title, book_of):
    assert pages(book_of(RULES, "pages: [lore.md]", lore_md=text))[0].title == title


def test_french_spacing_spares_the_rule_of_a_table(book_of):
    book = book_of(RULES, "locale: fr\npages: [a.md]", a_md="| Or ! |\n| :-- |\n")
    assert pages(book)[0].markdown == "| Or\u00a0! |\n| :-- |\n"


@pytest.mark.parametrize(("said", "titles"), [("", ["B", "A"]), ("pages: [c.md]", ["C"]), ("pages: []", [])])
def test_an_overlays_list_replaces_its_bases(said, titles, write_book, book_of):
    write_book(RULES, "pages: [b.md, a.md]", name="base", a_md="# A", b_md="# B")
    assert [page.title for page in pages(book_of("", f"extends: ../base\n{said}", c_md="# C"))] == titles


@pytest.mark.parametrize(
    ("said", "code"),
    [
        ("[../outside.md]", "outside-rulebook"),
        ("[link.md]", "outside-rulebook"),
        ("[absent.md]", "missing-file"),
        ("[game.rules]", "manifest"),
        ("large.md", "manifest"),
        ("[large.md]", "file-too-large"),
    ],
)
def test_a_bad_page_is_refused_at_the_manifests_line(said, code, tmp_path, write_book, faults_of):
    (tmp_path / "outside.md").write_text("# Private")
    (write_book() / "link.md").symlink_to(tmp_path / "outside.md")
    faults = faults_of(RULES, f"pages: {said}", large_md="x" * 200_001)
    assert [(fault.code, fault.line) for fault in faults] == [(code, 2)]


def test_an_edited_page_is_not_taken_from_the_cache(book_of):
    for title in ("One", "Two"):
        assert pages(book_of(RULES, "pages: [a.md]", a_md=f"# {title}"))[0].title == title


def test_a_copy_and_a_compiled_file_keep_pages_and_translations(tmp_path, command):
    source = "https://example.org/arbitre.git@v1"
    assert command("new", tmp_path / "copy", "--copy", "starter", "--source", source).exit_code == 0
    arbitre.load(tmp_path / "copy").save(tmp_path / "copy.json")
    titles = [page.title for page in pages(arbitre.load(tmp_path / "copy.json"), "fr")]
    assert titles == ["Comment jouer", "Conseils"]
