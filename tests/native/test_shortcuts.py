"""Where the native engine takes a shorter way than the rules as written, the end must be the same."""

import pytest
from arbitre.playing import state_of
from arbitre.runtime.secrets import ONLOOKER, read

from .lockstep import play_in_lockstep

CASES = {
    "guards that are written out": (
        """
        value worth(n: int) -> int = n * 2
        adjust worth(n) if result > 4: result += 100
        adjust worth(n) if result > 105: result = worth(n) + 1000
        phase game: say "{[worth(n) for n in 2..3]}"
        """,
        # The second hook is busy when it asks again, so 3 gives 6 + 100, and then 1000 more.
        ["4, 1106"],
    ),
    "a condition that only an effect adjusts": (
        """
        value is_open -> bool = false
        phase day:
            if is_open: say "early"
            until day ends:
                adjust is_open: result = true
            if is_open: say "open"
        phase game:
            day()
            if not is_open: say "shut"
        """,
        ["open", "shut"],
    ),
    "a remembered value that takes a list": (
        """
        value total(numbers: [int]) -> int = sum(n * n for n in numbers)
        phase game:
            for last in [2, 3, 2, 0]: say "{total([n for n in 1..last])}"
        """,
        ["5", "14", "5", "0"],
    ),
    "a formula, at the same angle twice": (
        """
        use geometry
        phase game: say "{[round(1000 * sine(angle)) for angle in [30.0, 90.0, 30.0, -30.0]]}"
        """,
        ["500, 1000, 500, -500"],
    ),
    "arithmetic that is merged": (
        """
        rule tell(a: point, b: point, x: real):
            say "{2 * abs(a.x - b.x) + 0.25} {1 - x / 8} {x * a.y - b.y} {-(a.y + b.y) * 3} {x > 2} {2.5 <= x}"
        phase game: tell(point(1, 2), point(3.5, -1), 2)
        """,
        ["5.25 0.75 5 -3 No No"],
    ),
    "a pause under several calls": (
        """
        rule inner(n: int) -> int: return n + (ask players[0] "Which?" one of [7])
        rule outer(n: int) -> int: return 10 * n + inner(n + 1) + inner(n + 2)
        phase game: say "{outer(1)}"
        """,
        ["29"],
    ),
}


@pytest.mark.parametrize(("rules", "expected"), CASES.values(), ids=CASES)
def test_both_engines_say_what_arithmetic_gives(book_of, rules, expected):
    game = play_in_lockstep(book_of(rules), 2, 0, words=True, ask_single=True)
    assert game.over
    assert [read(it[2], ONLOOKER) for it in state_of(game).entries() if it[0].topic == "say"] == expected
