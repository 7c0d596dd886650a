"""The limit on work, and remembered values. `benchmarks/endless.py` times the loops."""

import importlib.util
from pathlib import Path

import arbitre
import pytest
from arbitre.playing import state_of
from arbitre.runtime import limits, machine
from arbitre.trials import check_invariants

spec = importlib.util.spec_from_file_location("endless", Path(__file__).parents[1] / "benchmarks/endless.py")
spec.loader.exec_module(endless := importlib.util.module_from_spec(spec))

SLOW = """
value slow(n: int) -> int = count(k for k in 1..50000 if k > n)
value both(n: int) -> int = sum(slow(k) for k in [n, n + 1])
value down(n: int) -> int = sum(down(k) + 1 for k in [n - 1] if k >= 0)
"""


@pytest.mark.parametrize("name", sorted(endless.LOOPS.keys() - {"plain", "calls", "forced answers"}))
def test_an_endless_loop_of_heavy_steps_is_stopped_by_their_work(name, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "WORK", limits.WORK // 20)
    with pytest.raises(arbitre.RuleError, match="units of work"):
        endless.book_of(name, tmp_path).new_game(seed=1)


def outcome(book, **settings):
    try:
        game = book.new_game(seed=1, **settings)
    except arbitre.RuleError as error:
        return error.message
    return game.scores, state_of(game).fuel, state_of(game).work


def test_a_game_is_the_same_the_first_time_and_the_second(book_of):
    """Sixty values of 50,000 steps each are more than the limit on steps."""
    book = book_of(f"{SLOW}phase game:\n    for n in 0..58: players[0].score += both(n)")
    first = outcome(book)
    assert first[0][0] == sum(100_000 - 2 * n - 1 for n in range(59)) and outcome(book) == first


def test_other_games_do_not_pay_for_this_one(book_of, monkeypatch):
    monkeypatch.setattr(machine, "WORK", 4_000_000)
    book = book_of(f'{SLOW}phase game:\n    for n in 1..(ask players[0] "?" one of 1..20): say both(n)')
    results = []
    for count in (20, 4, 6, 20, 20, 4):
        game = book.new_game(seed=1)
        try:
            game.choose(count - 1)
            results.append(state_of(game).work)
        except arbitre.RuleError:
            results.append(None)
    assert results[0] is results[3] is results[4] is None and results[1] == results[5] > results[2] > 0


def test_a_deep_recursion_fails_or_not_whatever_other_games_did(book_of):
    rules = 'phase game:\n    if ask players[0] "Climb?":\n        for n in 0..600: say down(n)\n    say down(600)'
    book = book_of(SLOW + rules)
    for climbs in (False, True, False, True):
        game = book.new_game()
        if climbs:
            game.choose(0)
            assert game.log(0)[-1]["text"] == "600"
        else:
            with pytest.raises(arbitre.RuleError, match="deep"):
                game.choose(1)


def test_checking_invariants_does_not_change_what_a_game_pays(book_of):
    book = book_of(f'{SLOW}invariant "x": slow(1) > 0\nphase game:\n    if ask players[0] "?": say slow(1)')
    checked, unchecked = book.new_game(), book.new_game()
    check_invariants(checked)
    for game in (checked, unchecked):
        game.choose(0)
    assert state_of(checked).work == state_of(unchecked).work < limits.WORK - 50_000


def test_games_share_a_result_whose_parts_were_first_needed_nearer_the_top(book_of):
    book = book_of(f"""{SLOW}
rule later: players[0].score = both(1)
phase game:
    say slow(1)
    later()
""")
    first, second = (set(state_of(book.new_game()).remembered.values()) for _ in range(2))
    assert len(first) == 3 and first == second


def test_cheap_results_cost_the_same_whoever_worked_them_out(book_of):
    book = book_of(f"{SLOW}phase game:\n    for n in [9, 3] + (1..40): players[0].score += down(n)")
    first = outcome(book)
    assert first[0][0] == 9 + 3 + 40 * 41 // 2 and outcome(book) == first


def test_a_value_may_use_nearly_all_the_depth(book_of):
    book = book_of("""
value height(n: int) -> int = 0 if n == 0 else height(n - 1) + 1
value tall(n: int) -> int = sum(height(k) for k in [n])
phase game: players[0].score = tall(380)
""")
    first = outcome(book)
    assert first[0][0] == 380 and outcome(book) == first
