import datetime
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from arbitre.sheets import limits, read_records


@pytest.fixture
def workbook(tmp_path):
    def write(*rows, formats=None, merged=(), others=None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for reference, shape in (formats or {}).items():
            book.active[reference].number_format = shape
        for reference in merged:
            book.active.merge_cells(reference)
        for title, more in (others or {}).items():
            sheet = book.create_sheet(title, 0)
            for row in more:
                sheet.append(row)
        book.save(tmp_path / "cards.xlsx")
        return tmp_path / "cards.xlsx"

    return write


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    return path


@pytest.mark.parametrize(
    ("value", "shape", "text"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "General", "0.0000001"),
        (7, "000", "007"),
        (1.1, "0.00", "1.10"),
        (-1.25, "0", "-1.25"),
        (1200, '#,##0 "€"', "1200"),
        (0.5, "0%", "50%"),
        (True, "General", "TRUE"),
        (" 010 ", "@", "010"),
        ("a_x000D_\nb", "@", "a\nb"),
        (datetime.date(2024, 3, 5), "dd/mm/yyyy", "2024-03-05"),
        (datetime.time(0, 30), "h:mm", "0:30"),
        (datetime.timedelta(hours=26, minutes=5), "[h]:mm:ss", "26:05"),
        ("a_x0041_b", "@", "a_x0041_b"),
        ("a_x005F_x000D_b", "@", "a_x000D_b"),
    ],
)
def test_a_cell_is_the_text_that_it_shows_unrounded(workbook, cards, value, shape, text):
    assert cards(workbook(["Name", "X"], ["A", value], formats={"B2": shape})) == [{"Name": "A", "X": text}]


@pytest.mark.parametrize(
    ("value", "shape", "code", "words"),
    [
        (datetime.date(2024, 5, 3), "d-mmm", "range-as-date", "3-5"),
        (datetime.date(2020, 1, 1), "mmm-yy", "range-as-date", "1-20"),
        (datetime.date(2024, 5, 3), "dd/mm/yyyy", "range-as-date", "3-5"),
        ("#REF!", "General", "spreadsheet-error", "#REF!"),
        ("=1+1", "General", "unsaved-formula", "formula"),
    ],
)
def test_spoilt_cells_are_refused_by_row_and_column(workbook, refusal, value, shape, code, words):
    found = refusal(read_records, workbook(["Name", "X"], ["A", 6], ["B", value], formats={"B3": shape}))
    assert (found.code, found.line, found.column) == (code, 3, 2)
    assert words in found.message
    assert 'row 3, column "X"' in found.message


@pytest.mark.parametrize(("saved", "text"), [(b"><f>1+1</f><v>2</v>", "2"), (b' t="str"><f>1+1</f><v/>', "")])
def test_a_formula_gives_its_saved_result(workbook, cards, saved, text):
    path = workbook(["Name", "X"], ["A", 99])
    assert cards(rewrite(path, b' t="n"><v>99</v>', saved))[0]["X"] == text


def test_shared_texts_keep_their_runs_and_what_looks_like_an_escape(save, cards):
    path = save((Path(__file__).parents[1] / "importing/inputs/untidy/never_calculated.xlsx").read_bytes())
    runs = b"<r><t>a_x005F_x0041_b </t></r><r><rPr><b/></rPr><t>x005F_</t></r><rPh><t>guide</t></rPh>"
    assert cards(rewrite(path, b"<t>Tea</t>", runs))[1]["label"] == "a_x0041_b x005F_"


def test_dates_may_count_from_1904(workbook, cards):
    path = workbook(["Name", "Date"], ["A", 366], formats={"B2": "yyyy-mm-dd"})
    assert cards(rewrite(path, b"<workbookPr ", b'<workbookPr date1904="1" '))[0]["Date"] == "1905-01-01"


def test_titles_merged_cells_and_a_wrong_stated_size(workbook, cards):
    path = workbook(["Deck"], [], ["Suit", "Name"], ["Cups", "A"], [None, "B"], merged=["A1:B1", "A4:A5"])
    rewrite(path, b'<dimension ref="A1:B5"', b'<dimension ref="A1:A1"')
    assert cards(path) == [{"Suit": "Cups", "Name": "A"}, {"Suit": "Cups", "Name": "B"}]
    assert read_records(path)[1].cells["Name"].span_at(2, 9, 3)[1:] == (5, 2, 1)


def test_choosing_a_sheet(workbook, cards, refusal):
    rows = (["Name", "X"], ["A", 1])
    assert cards(workbook(*rows, others={"Notes": [["Read me"]], "Empty": []})) == [{"Name": "A", "X": "1"}]
    path = workbook(*rows, others={"Évènements": [["Name", "X"], ["B", 2]]})
    assert refusal(read_records, path).code == "several-sheets"
    assert cards(path, "evenements") == [{"Name": "B", "X": "2"}]
    assert "Évènements" in refusal(read_records, path, "Evenement").hint


def test_damaged_and_inflated_workbooks_are_refused(workbook, save, refusal):
    assert refusal(read_records, save(workbook(["a"]).read_bytes()[:300])).code == "bad-workbook"
    assert refusal(read_records, rewrite(workbook(["a"]), b"</sheetData>", b"<")).code == "bad-workbook"
    inflated = rewrite(workbook(["a"]), b"</sheetData>", b" " * limits.UNZIPPED_BYTES + b"</sheetData>")
    assert refusal(read_records, inflated).code == "file-too-large"
    merged = rewrite(workbook(["a"], merged=["A1:A2"]), b'Cell ref="A1:A2"', b'Cell ref="A1:XFD1048576"')
    assert refusal(read_records, merged).code == "file-too-large"


def test_openpyxl_is_not_imported_until_a_workbook_is_read():
    code = "import sys, arbitre.sheets; print('openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
