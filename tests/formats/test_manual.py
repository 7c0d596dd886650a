"""All that the manual of each release showed is still there. `tests/web/test_routes.py` does the server's routes."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import arbitre
import pytest
from arbitre.playtesting import Plan, compare, simulate

HERE = Path(__file__).parent
PINNED = [line for path in sorted(HERE.glob("v*/manual.txt")) for line in path.read_text().splitlines()]
RULES = """
value limit = 3
menu main
action rest in main: pass
action nap in main: pass
action fly in main:
    requires limit > 5
phase game:
    offer main to players[0]
    let spot = ask players[0] "Where?" place x in shape(point(0, 0), 2, 2, 0)
    fail "Lost at {spot}."
"""


@pytest.fixture
def shown(book_of):
    """One of each object that the manual describes but does not export."""
    game = book_of(RULES).new_game(seed=1)
    [reason] = game.why_not()["fly"]
    game.choose(0)
    region = SimpleNamespace(**game.decision.region)
    with pytest.raises(arbitre.RuleError):
        game.choose(0)
    with pytest.raises(arbitre.RulebookError) as refused:
        arbitre.load("no such rulebook")
    plan = Plan(arbitre.load("kuhn"), ["random", "random"])
    return {
        "game": game,
        "reason": reason,
        "region": region,
        "step": game.explain(0, "limit")[0],
        "rule_error": game.error,
        "chain_line": game.error.chain[0],
        "rulebook_error": refused.value,
        "report": simulate(plan, games=2, seed=1),
        "comparison": compare(plan, plan, 2),
    }


def test_the_names_and_parameters_are_kept(shown):
    for line in PINNED:
        if found := re.fullmatch(r"([\w.]+):(\w+)(?:\((.*)\))?", line):
            owner, name, parameters = found.groups()
            member = getattr(shown[owner] if owner in shown else import_module(owner), name)
            if parameters:
                wanted = parameters.split(", ")
                assert list(inspect.signature(member).parameters)[: len(wanted)] == wanted, line
        else:
            assert re.fullmatch(r"(GET|POST|WEBSOCKET) /\S*", line)


def test_a_game_shows_only_what_the_manual_lists():
    manual = (HERE.parents[1] / "docs/api.md").read_text("utf-8")
    table = manual[manual.index("## Game") : manual.index("## Decision")]
    listed = {
        name for row in re.findall(r"^\| (`.*?) \|", table, re.M) for name in re.findall(r"`(\w+)", row)
    }
    assert {name for name in dir(arbitre.load("kuhn").new_game()) if name[0] != "_"} == listed
