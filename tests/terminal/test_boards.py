import re

import pytest
from rich.cells import cell_len

ARMS = {"─": "EW", "│": "NS", "╭": "ES", "╮": "SW", "╰": "EN", "╯": "NW", "┼": "ENSW"}
STEPS = {"E": (1, 0), "W": (-1, 0), "N": (0, -1), "S": (0, 1)}
OPPOSITE = dict(zip("EWNS", "WESN", strict=True))
WHEEL = [(n, n % 11 + 1) for n in range(1, 12)] + [(12, n) for n in (1, 4, 7, 10)] + [(2, 6), (3, 9)]


def picture(output):
    return output.partition("──\n")[2].partition("Player 1: ")[0]


@pytest.fixture
def roads(book):
    def write(links, hint="", label="Town"):
        towns = "".join(
            f'Town t{n} "{label}{n}": links: [{", ".join(f"t{b}" for a, b in links if a == n)}]\n'
            for n in sorted({end for link in links for end in link})
        )
        book(
            f"use graph\nkind Town is Node:\n    tax: int = 0\n{towns}"
            'phase game:\n    let to = ask players[0] "Where?" one of [t3, t2]\n',
            f"display:\n  hide: [score]\n  board:\n    style: graph\n    places: every(Town)\n    {hint}",
        )

    return write


def followed_by_eye(drawing):
    """The pairs of towns that lines join. What is written beneath a name belongs to it."""
    rows = drawing.partition("[n]")[0].split("\n")
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row) if sign in ARMS}
    towns = {}
    for y, row in enumerate(rows):
        for word in re.finditer(r"Town(\d+)|\[\d\]", row):
            town = int(word[1]) if word[1] else towns[word.start(), y - 1]
            towns |= {(x, y): town for x in range(*word.span())}
    pairs = []
    for start, town in towns.items():
        for way in STEPS:
            cell, length = start, 0
            while (cell := (cell[0] + STEPS[way][0], cell[1] + STEPS[way][1])) in signs:
                if OPPOSITE[way] not in ARMS[signs[cell]]:
                    break
                way = way if signs[cell] == "┼" else ARMS[signs[cell]].replace(OPPOSITE[way], "")
                length += 1
            if length:
                pairs.append((town, towns[cell]))
    return sorted(pairs)


@pytest.mark.parametrize("width", [60, 80, 120])
def test_a_maps_lines_are_exactly_its_links(play, roads, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    roads(WHEEL)
    drawing = picture(play("b"))
    assert followed_by_eye(drawing) == sorted(WHEEL + [(b, a) for a, b in WHEEL])
    rows = drawing.split("\n")
    for name, tag in (("Town3", "[1]"), ("Town2", "[2]")):
        y = next(y for y, row in enumerate(rows) if name in row)
        assert rows[y + 1][rows[y].index(name) :].startswith(tag)


def test_wide_and_long_names_stay_apart_and_within_the_screen(play, roads, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    roads(WHEEL, "mark: '\"toll {it.tax}\"'", label="東京都の長い長い名前の町 ")
    drawing = picture(play("b"))
    assert max(map(cell_len, drawing.split("\n"))) <= 60
    assert sorted(map(int, re.findall(r"東\w*…\D*(\d+)", drawing))) == list(range(1, 13))
    assert drawing.count("toll 0") == 12


@pytest.mark.parametrize("width, hint", [(30, ""), (120, "links: it.links")])
def test_no_room_or_one_way_links_give_a_list(play, roads, monkeypatch, width, hint):
    monkeypatch.setenv("COLUMNS", str(width))
    roads([(n, n % 24 + 1) for n in range(1, 25)], hint)
    assert re.search(r"\[1\] Town3 +next to", picture(play("b")))


GRID = """
    kind Square:
        column: int = (self.copy - 1) % 3 + 1
        row: int = (self.copy - 1) / 3 + 1
        wet: bool = self.copy == 6
    Square square "{letters[self.column - 1]}{3 - self.row}": copies: 6
    kind Hero:
        at: Square = copies(square)[0]
    Hero ann "Ann"
    value sign(s: Square) -> text = "@" if ann.at == s else "~" if s.wet else ""
    value letters -> [text] = ["A", "B", "C"]
    menu moves
    action rest in moves: pass
    action go(goal from [copies(square)[5], copies(square)[1]]) in moves: pass
    phase game: offer moves to players[0]
"""


def test_a_grid_has_headers_a_legend_and_the_options_of_a_later_step(play, book):
    book(GRID, "display: {hide: [score], board: {style: grid, places: every(Square), mark: sign(it)}}")
    first, _, second = play("b", "go").partition("> go")
    assert "     A B C\n  2  @ . .\n  1  . . ~\n  @ Ann   ~ wet\n" in first
    rows = [row.split() for row in second.strip().split("\n")[:3]]
    assert rows == [["A", "B", "C"], ["2", "@", "[2]", "."], ["1", ".", ".", "[1]~"]]


def test_a_grid_too_wide_for_the_screen_is_drawn_in_bands(play, book, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    book(
        'kind Square:\n    tax: int = 0\nSquare square "Square": copies: 20\nphase game: pass',
        "display: {board: {style: grid, places: every(Square), column: it.copy, row: 1}}",
    )
    headers = re.findall(r"^ {5}([\d ]+)$", play("b"), re.MULTILINE)
    assert len(headers) == 2
    assert " ".join(headers).split() == [str(column) for column in range(1, 21)]


@pytest.fixture
def field(book, monkeypatch):
    """60 units by 40. A screen of 70 columns gives each unit one column, and half a row."""
    monkeypatch.setenv("COLUMNS", "70")

    def write(radius):
        book(
            f"""
            use geometry
            kind Figure:
                at: point
            Figure knight "Knight": at: point(10.5, 3)
            Figure rook "Rook": at: point(10.5, 3)
            phase game:
                let to = ask players[0] "Where?" place x in disc(point(40, 20), {radius}) suggest [point(40.5, 21)]
            """,
            "display:\n  board:\n    style: table\n    area: rectangle(point(30, 20), 60, 40)\n"
            "    places: every(Figure)\n    shape: spot(it.at)",
        )

    return write


def test_a_table_top_is_to_scale_with_its_region_and_points(play, field):
    field(15)
    output = play("b")
    rows = re.findall("[│┤](.*)│", output)
    assert (len(rows), len(rows[0])) == (20, 60)
    assert rows[1][10] == "K"
    assert "R" in rows[1][9:12]
    assert rows[10][39:42] == "[1]"
    shaded = [(x + 0.5, 2 * y + 1) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "·"]
    assert 14 < max(abs(complex(x - 40, y - 20)) for x, y in shaded) <= 15
    assert "K Knight   R Rook" in output
    assert re.search(r"\n +20┤", output)


def test_a_small_region_gets_a_close_up(play, field):
    field(3)
    close, _, whole = play("b", "look board").partition("> look board")
    assert "close-up" in close
    assert all(f"[{number}]" in close for number in range(1, 10))
    assert "Knight" not in close
    assert "K Knight" in whole
