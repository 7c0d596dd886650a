import json
import subprocess
import sys
from itertools import combinations
from math import dist

import pytest
from arbitre.presentation.graph_layout import MOST_PLACES, layout

RING = [(n, (n + 1) % 24) for n in range(24)]
TREE = [(n, (n - 1) // 2) for n in range(1, 31)]
LATTICE = [(n, n + 1) for n in range(100) if n % 10 < 9] + [(n, n + 10) for n in range(90)]
ISLANDS = [(0, 1), (1, 2), (2, 0), (3, 4), (5, 6), (6, 7), (7, 8), (8, 5)]


def board(count, links, mark=""):
    places = [
        {"id": f"p{n}", "mark": mark, "links": [f"p{b}" for a, b in links if a == n]} for n in range(count)
    ]
    return {"style": "graph", "places": places}


def crossings(points, links):
    def side(a, b, c):
        (ax, ay), (bx, by), (cx, cy) = (points[f"p{n}"] for n in (a, b, c))
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(links, 2)
    )


@pytest.mark.parametrize("count, links", [(24, RING), (31, TREE), (100, LATTICE), (11, ISLANDS)])
def test_simple_planar_boards_are_spread_out_with_no_crossing(count, links):
    points = layout(board(count, links))
    assert len(points) == count
    assert all(0 <= value <= 1 for point in points.values() for value in point)
    assert min(dist(a, b) for a, b in combinations(points.values(), 2)) > 0.03
    assert crossings(points, links) == 0


def test_five_places_all_linked_cross_no_more_than_on_a_circle():
    links = list(combinations(range(5), 2))
    assert 1 <= crossings(layout(board(5, links)), links) <= 5


def test_the_smallest_boards():
    assert layout(board(0, [])) == {}
    assert layout(board(1, [(0, 0), (0, 7)])) == {"p0": (0.5, 0.5)}
    assert layout(board(2, [(0, 1)])) == {"p0": (0, 0.5), "p1": (1, 0.5)}


def test_marks_and_the_direction_of_links_change_nothing():
    first = layout(board(31, TREE))
    layout(board(31, TREE)).clear()
    assert layout(board(31, TREE + [(b, a) for a, b in TREE], "x")) == first


def test_another_process_finds_the_same():
    script = "import json, sys; from arbitre.presentation.graph_layout import layout; "
    script += "print(json.dumps(layout(json.load(sys.stdin))))"
    given = board(11, ISLANDS)
    run = subprocess.run(
        [sys.executable, "-c", script], input=json.dumps(given), text=True, capture_output=True
    )
    assert run.stdout.strip() == json.dumps(layout(given))


def test_a_board_past_the_limit_is_set_in_rows():
    assert MOST_PLACES < 21 * 21
    points = layout(board(21 * 21, RING))
    assert (points["p1"], points["p21"], points["p440"]) == ((0.05, 0), (0, 0.05), (1, 1))
