import json

import arbitre
import pytest
from arbitre.playtesting import Plan, compare
from arbitre.playtesting.pairs import PairedMean, holm
from scipy.stats import chi2


def plan(folder):
    return Plan(arbitre.load(folder), ["random"] * 2)


def test_a_strengthened_card_ranks_first(command, duel):
    run = command("compare", duel(0), duel(1), "--format", "json")
    first = json.loads(run.stdout)["changes"][0]
    assert run.exit_code == 0 and (first["measure"], first["name"]) == ("user_wins", "oak")
    assert first["b"] - first["a"] == pytest.approx(0.10, abs=0.04)
    assert first["text"].startswith("Oak, when held, wins: ")


def test_a_new_card_ranks_first(duel):
    first = compare(plan(duel(None)), plan(duel(1)), 3000).changes[0]
    assert (first.measure, first.name) == ("user_wins", "oak")
    assert (first.a, first.b) == pytest.approx((0.5, 0.6), abs=0.05)


def test_a_rulebook_seldom_differs_from_itself_on_other_seeds(duel):
    same = plan(duel(1))
    runs = [compare(same, same, 200, seed=400 * run, seed_b=400 * run + 200) for run in range(20)]
    assert all(run.compared > 15 and run.a.tally != run.b.tally for run in runs)
    assert sum(bool(run.changes) for run in runs) <= 2


def test_the_same_seeds_show_nothing(command, duel):
    assert "Nothing changed" in command("compare", duel(), duel(), "--games", 20).stdout


def test_new_errors_are_a_change_whatever_the_jobs(duel, fate):
    one, two = (compare(plan(duel()), plan(fate), 90, jobs=jobs) for jobs in (1, 2))
    assert one.changes == two.changes and one.pairs == one.b.finished
    assert [(it.a, it.b) for it in one.changes if it.measure == "failures"] == [(0, one.b.errors / 90)]


def test_a_yes_or_no_gets_mcnemars_test():
    mean = PairedMean()
    for pair in [(0, 1)] * 25 + [(1, 0)] * 10 + [(1, 1)] * 65:
        mean.count(*pair)
    assert mean.difference(100).p == pytest.approx(chi2.sf((25 - 10 - 1) ** 2 / 35, 1))


def test_holms_correction():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
