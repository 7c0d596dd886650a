import codecs
import unicodedata

import pytest
from arbitre.diagnostics import RulebookError
from arbitre.sheets import limits, read_text

FRENCH = "Éclaireur;Château\nPéage à moitié;Reçu, hôte, mûr\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_usual_encoding_and_line_end_gives_the_same_text(save, encoding, line_end):
    assert read_text(save(FRENCH.replace("\n", line_end).encode(encoding))) == FRENCH


@pytest.mark.parametrize("text", ["d’or", "3 €", "Œuf", "« Entrez »", "1–2", "CRÉÉE", "Größe", "¿Año?", "a…"])
def test_a_few_windows_signs_are_not_taken_for_another_code_page(save, text):
    assert read_text(save(text.encode("cp1252"))) == text


def test_accents_are_composed(save):
    assert read_text(save(unicodedata.normalize("NFD", FRENCH))) == FRENCH


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary-file", 2),
        (b"%PDF-1.7", "binary-file", 1),
        (b"{\\rtf1 hello}", "binary-file", 1),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "binary-file", 1),
        (b"a\nb\0c", "binary-file", 2),
        ("été\n".encode() + "été".encode("cp1252"), "bad-encoding", 2),
        (codecs.BOM_UTF16_LE + b"a\0b", "bad-encoding", 1),
        ("Название".encode("cp1251"), "bad-encoding", 1),
    ],
)
def test_what_is_not_text_is_refused(save, refusal, data, code, line):
    found = refusal(read_text, save(data))
    assert (found.code, found.line) == (code, line)


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path, save, refusal):
    assert refusal(read_text, tmp_path / "nothing.csv").code == "missing-file"
    assert refusal(read_text, tmp_path).code == "unreadable-file"
    assert refusal(read_text, save(b"a" * (limits.FILE_BYTES + 1))).code == "file-too-large"


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("Nazwa\nŁucznik\nTarcza", "cp1250"),
        ("Meč\nRytíř\nČaroděj\nŠtít", "cp1250"),
        ("Kılıç\nBüyücü\nSavaşçı\nOkçu", "cp1254"),
        ("Меч\nЩит\nЛук", "cp1251"),
        ("Ξίφος\nΤόξο\nΑσπίδα", "cp1253"),
        ("勇者の剣\nまほうの盾", "cp932"),
    ],
)
def test_another_code_page_is_doubted_by_name(save, text, page):
    doubts = []
    try:
        read_text(save(text.encode(page)), doubts)
    except RulebookError as error:
        doubts = error.diagnostics
    assert [(it.code, f"--encoding {page}" in it.hint) for it in doubts] == [("bad-encoding", True)]


@pytest.mark.parametrize(
    "text",
    [
        FRENCH,
        "¿Qué?;¡Señor!;1º;Nº 2",
        "£5;3 m³;½ tour;Attaque¹;Jeu®;§2;±1;2×3;1½",
        "Þór;Óðinn;Ægir",
        "Épée;Bjørn;Flèche;Søren;Mêlée",
        "Poção;Dragão;Maçã",
        "Éowyn;Lothlórien;Nazgûl;Eärendil;Númenor;Théoden;Barad-dûr",
        "Épée;Señor;Jalapeño;Doppelgänger;Créée;Élémentaire",
    ],
)
def test_western_text_is_not_doubted(save, text):
    doubts = []
    assert (read_text(save(text.encode("cp1252")), doubts), doubts) == (text, [])
