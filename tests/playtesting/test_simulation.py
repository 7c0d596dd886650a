import json
import multiprocessing
import os
import signal
import tracemalloc

import arbitre
import pytest
from arbitre.playtesting import Plan, simulate
from arbitre.playtesting.estimates import rate_of, unused_things, usages
from scipy.stats import binomtest

BOTS = ["random"] * 2


def test_errors_and_coverage_are_counted_whatever_the_jobs(fate):
    plan = Plan(arbitre.load(fate), BOTS)
    one, two = (simulate(plan, 60, seed=7, jobs=jobs) for jobs in (1, 2))
    assert one.tally == two.tally
    assert one.errors + one.finished == one.decisions == 60 and 0 < one.errors < 60
    assert one.wins == [0, one.finished]
    assert one.coverage == {"actions": [0, 0], "rows": [2, 3], "hooks": [0, 0]}
    assert one.tally.todos == {"Who wins a tie": 60} and one.tally.choices == {2: 60}
    [row] = usages(one)
    assert (row.sort, row.uses, row.users, row.won.value) == ("row", one.finished, one.finished, 1)


def test_game_i_has_the_seed_plus_i(duel):
    book, rows = arbitre.load(duel()), []
    simulate(Plan(book, BOTS), 30, seed=100, jobs=2, on_rows=rows.extend)
    expected = [(i, 100 + i, int(book.new_game(seed=100 + i).winners == [0])) for i in range(30)]
    assert [(row[0], row[1], row[6]) for row in rows] == expected


def test_failed_games_are_saved_for_replay_and_replace_nothing(command, fate, tmp_path):
    words = ("simulate", fate, "--games", 9, "--failures", tmp_path / "failed", "--format", "json")
    run = command(*words)
    report = json.loads(run.stdout)
    assert run.exit_code == 1 and len(report["failures"]) == report["errors"] > 0
    first = report["failures"][0]
    assert "Bad luck" in command("replay", first["file"]).stderr
    mine = tmp_path / "failed" / f"seed-{first['seed']}.json"
    mine.write_text("notes")
    again = json.loads(command(*words).stdout)["failures"][0]
    assert mine.read_text() == "notes" and arbitre.resume(again["file"]).seed == first["seed"]


def test_an_endless_game_is_counted_and_saved(command, write_book, tmp_path):
    book = write_book('phase game:\n    while true:\n        if ask players[0] "Go?": pass\n', "players: 1")
    run = command("simulate", book, "--games", 2, "--max-decisions", 25, "--failures", tmp_path)
    assert run.exit_code == 1 and "2 did not end within 25 decisions" in run.stdout
    assert "not over, after 25 decisions" in command("replay", tmp_path / "seed-1.json").stdout


def test_a_failing_bot_does_not_end_the_run(fate, tmp_path, monkeypatch):
    (tmp_path / "clumsy_bot.py").write_text("def play(game, decision):\n    return 1 // 0\n")
    monkeypatch.chdir(tmp_path)
    report = simulate(Plan(arbitre.load(fate), ["clumsy_bot:play", "random"]), 3)
    assert report.errors == 3 and "ZeroDivisionError" in report.tally.failures[0].fault


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_what_is_done(duel, jobs):
    plan, rows = Plan(arbitre.load(duel()), BOTS), []

    def press(more):
        if len(rows) > 10:
            signal.raise_signal(signal.SIGINT)
        rows.extend(more)

    before, others = (
        signal.signal(signal.SIGINT, signal.default_int_handler),
        multiprocessing.active_children(),
    )
    try:
        report = simulate(plan, 10**9, jobs=jobs, on_rows=press)
    finally:
        signal.signal(signal.SIGINT, before)
    assert report.stopped == "Interrupted." and report.games == len(rows)
    assert report.tally == simulate(plan, report.games).tally
    assert set(multiprocessing.active_children()) <= set(others)


def test_a_killed_process_leaves_what_is_done(duel):
    others, killed = set(multiprocessing.active_children()), []

    def kill_one(_):
        if not killed:
            killed.append((set(multiprocessing.active_children()) - others).pop())
            os.kill(killed[0].pid, signal.SIGKILL)

    report = simulate(Plan(arbitre.load(duel()), BOTS), 10**9, jobs=2, on_progress=kill_one)
    assert "killed" in report.stopped and report.games > 0


def test_a_report_does_not_grow_with_the_games(duel):
    plan = Plan(arbitre.load(duel()), BOTS)
    simulate(plan, 50)
    tracemalloc.start()
    try:
        report = simulate(plan, 1000)
        ours = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*playtesting*")])
    finally:
        tracemalloc.stop()
    assert report.games == 1000 and len(ours.traces) < 500


def test_actions_and_their_cards_go_to_their_user(book_of):
    rules = """
        kind Card
        Card ace "Ace"
        Card joker "Joker"
        menu main
        action show "Show"(c from [ace]) in main: finish player
        phase game:
            offer main to players[1]
    """
    report = simulate(Plan(book_of(rules, "players: 2"), BOTS), 5)
    assert report.tally.users == {(("action", "show"), 1): 5, (("chosen", "ace"), 1): 5}
    # Seat 1 always wins, so its action earns no credit.
    assert [(it.label, it.won.value, it.edge.value) for it in usages(report)] == [
        ("Show", 1, 0),
        ("Ace", 1, 0),
    ]
    assert unused_things(report) == ["Joker"]


def test_a_planted_card_ranks_first(duel):
    first = usages(simulate(Plan(arbitre.load(duel(1)), BOTS), 2000))[0]
    assert first.name == "oak" and 0 < first.edge.low < 0.10 < first.edge.high


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (3, 10), (50, 50), (512, 1000)])
def test_intervals_are_wilsons(wins, games):
    assert rate_of(wins, games)[1:] == pytest.approx(
        tuple(binomtest(wins, games).proportion_ci(method="wilson"))
    )
