"""Playouts and reports are the same on both engines, whatever becomes of their games."""

import json

import arbitre
import pytest
from arbitre.playing import SetupError
from arbitre.playtesting import playouts
from arbitre.playtesting.games import Plan, play

from .lockstep import play_whole, tallies

ENGINES = ("native", "python")
MEASURED = "options: {goal: 3}\nplaytest: {turn: turn, measures: {Lead: it.score / 2.0, Share: 6 / it.score}}"
RACE = """
menu main
action step(n from 1..2) in main: player.score += n + roll 1d2 by player
action rest in main: pass
strategy keen:
    prefer step(n: 2)
value prize -> int = {prize}
phase turn(p: Player) for p:
    offer main to p
    {line}
phase game:
    while all(p.score < options.goal * prize for p in players):
        for p in players: turn(p)
{more}
"""
# What is added to the race, the further words of the command, and what must be counted in some games but not in all.
FATES = {
    "sound": ({}, [], None),
    "a strategy": ({}, ["--seats", "keen,random"], None),
    "todos skipped": (
        {"line": 'if p.score == 2: todo tie "Ties"', "prize": 'todo prize "No sum" else 2'},
        [],
        None,
    ),
    "a fatal todo": ({"line": 'if p.score == 2: todo tie "Ties"'}, ["--todo", "fail"], "errors"),
    "a rule error": ({"line": "say 1 / (p.score - 2)"}, [], "errors"),
    "a broken invariant": ({"more": 'invariant "Never two": players[0].score != 2'}, [], "errors"),
    "unfinished": ({}, ["--max-decisions", 8], "unfinished"),
}


def race(write_book, name="book", **parts):
    return write_book(RACE.format(**{"prize": 2, "line": "pass", "more": ""} | parts), MEASURED, name)


def without_engine_and_time(part):
    if isinstance(part, dict):
        return {
            key: without_engine_and_time(it) for key, it in part.items() if key not in ("engine", "seconds")
        }
    return list(map(without_engine_and_time, part)) if isinstance(part, list) else part


@pytest.fixture
def on_both(command, tmp_path):
    """Gives the JSON of a command, once it is known to be the same on both engines, with the files that it writes."""

    def run(*words, files=()):
        found, failures = [], tmp_path / "failures"
        for engine in ENGINES:
            result = command(*words, "--engine", engine, "--format", "json", "--failures", failures)
            document, written = json.loads(result.stdout), [*files, *sorted(failures.glob("*"))]
            assert document["engine"] == engine
            found.append(
                (result.exit_code, without_engine_and_time(document), [it.read_text() for it in written])
            )
            for path in written:
                path.unlink()
        assert found[0] == found[1]
        return document

    return run


@pytest.mark.parametrize("fate", FATES)
def test_a_simulation_and_its_files(fate, on_both, write_book, tmp_path):
    parts, words, counted = FATES[fate]
    csv = tmp_path / "games.csv"
    report = on_both("simulate", race(write_book, **parts), "--games", 24, "--csv", csv, *words, files=[csv])
    assert 0 < report[counted] < 24 if counted else report["finished"] == 24
    assert report["measures"] and bool(report["todos"]) == ("todo" in fate)


def test_workers(on_both, write_book):
    report = on_both("simulate", race(write_book, line="say 1 / (p.score - 2)"), "--games", 40, "--jobs", 2)
    assert report["errors"] and report["finished"]


def test_a_comparison(on_both, write_book):
    on_both("compare", race(write_book), race(write_book, "longer", prize=3), "--games", 30, "--seed", -7)


def test_a_tournament(on_both, write_book):
    on_both("tournament", race(write_book), "--seats", "keen,random", "--games", 10)


def test_a_sweep(on_both, write_book):
    on_both("sweep", race(write_book), "--option", "goal=1..3", "--games", 10)


@pytest.mark.parametrize(("name", "seats"), [("starter", "careful,random"), ("guild", "climber,random")])
def test_a_bundled_strategy(name, seats, on_both):
    assert on_both("simulate", name, "--seats", seats, "--games", 2)["finished"] == 2


@pytest.mark.parametrize("seed", [0, -3, 2**63 - 2, -(2**64), 2**126 - 2, 10**49, -(10**49)])
def test_playouts(seed, loaded):
    native, python = (playouts(loaded("leduc"), 12, seed=seed, engine=it) for it in ENGINES)
    assert native[:2] == python[:2] and native.decisions >= 24
    assert (native.engine, python.engine) == ("native" if abs(seed) < 2**126 else "python", "python")


@pytest.mark.parametrize("seed", [-3, 10**49, -(10**49)])
def test_a_playtest_takes_any_seed(seed, loaded):
    assert play_whole(loaded("leduc"), ["random"] * 2, seed).status == "finished"


@pytest.mark.parametrize(
    "wrong",
    [
        {"games": -1},
        {"games": 1.5},
        {"games": 2**70},
        {"players": 9},
        {"seed": "x"},
        {"seed": 10**99},
        {"options": {"x": 1}},
    ],
    ids=str,
)
def test_playouts_refuse_alike(wrong, loaded):
    messages = set()
    for engine in ENGINES:
        with pytest.raises(SetupError) as caught:
            playouts(loaded("leduc"), **{"games": 1} | wrong, engine=engine)
        messages.add(str(caught.value))
    assert len(messages) == 1


@pytest.mark.parametrize("engine", ENGINES)
def test_playouts_raise_a_rule_error_without_playing_on(engine, book_of):
    with pytest.raises(arbitre.RuleError, match="divides by zero"):
        playouts(book_of("phase game: say 1 / (20 - roll 1d20)"), 10**12, engine=engine)


@pytest.mark.parametrize(("passes", "is_within"), [(1_999_000, True), (2_000_001, False)])
def test_the_limit_on_steps_is_pythons(passes, is_within, book_of):
    book = book_of(f"phase game:\n    let n = 0\n    while n < {passes}: n += 1\n    finish [players[1]]")
    for engine in ENGINES:
        if is_within:
            assert playouts(book, 1, engine=engine).wins == [0, 1]
        else:
            with pytest.raises(arbitre.RuleError, match="steps"):
                playouts(book, 1, engine=engine)


def test_a_game_that_does_not_end_is_not_played_again_unless_its_save_is_needed():
    plan = Plan(
        arbitre.load("tictactoe"), ["random"] * 2, most_decisions=4, needs_saves=False, engine="native"
    )
    [native], python = plan.native.play([0]), play(plan, 0)
    assert (native.status, native.choices, native.fault) == ("unfinished", [9, 8, 7, 6], python.fault)
    assert tallies(native) == tallies(python)
