import pickle
import subprocess
import sys

import arbitre
import pyspiel
import pytest
from arbitre.openspiel import load_game
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability
from open_spiel.python.policy import TabularPolicy

MATCHING = """
phase game:
    let picks = secretly {p: ask p "Which?" one of [1, 2] for p in players}
    if picks[players[0]] == picks[players[1]]: finish players[0]
    finish players[1]
"""


def played(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(move)
    return state


@pytest.mark.parametrize(
    ("name", "players", "games"),
    [
        ("tictactoe", 2, 5),
        ("connect_four", 2, 2),
        ("kuhn", 2, 10),
        ("leduc", 2, 10),
        ("starter", 3, 1),
        ("xiii", 2, 1),
    ],
)
def test_openspiels_own_checks_pass(name, players, games):
    ends = []
    pyspiel.random_sim_test(
        load_game(name, players),
        num_sims=games,
        serialize=True,
        verbose=False,
        state_checker_fn=lambda state: ends.append(state.is_terminal()),
    )
    assert sum(ends) == games


def test_cfr_solves_kuhn():
    game = load_game("kuhn", returns="zero_sum")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    assert len(policy.state_lookup) == 12
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert value[0] == pytest.approx(-1 / 18, abs=0.001)
    assert exploitability.exploitability(game, policy) < 0.005


def test_a_sealed_answer_is_not_seen_by_the_next_seat(book_of):
    game = load_game(book_of(MATCHING, "players: 2"), returns="wins")
    assert len(TabularPolicy(game).state_lookup) == 2
    assert played(game, 0).information_state_string(0) != played(game, 1).information_state_string(0)
    assert played(game, 0, 0).returns() == [1, 0]
    assert played(game, 0, 1).returns() == [0, 1]


def test_a_seat_recalls_what_it_saw_though_no_log_tells_it(book_of):
    rules = """
    state sign: int = 0
    phase game:
        sign = random([1, 2])
        let first = ask players[0] "Seen it?" one of [1, 2]
        sign = 0
        players[0].score = first + (ask players[0] "What was it?" one of [1, 2])
    """
    game = load_game(book_of(rules, "players: 1"))
    one, two = played(game, 0, 0), played(game, 1, 0)
    assert one.observation_string(0) == two.observation_string(0)
    assert one.information_state_string(0) != two.information_state_string(0)


def test_chance_has_its_weights_and_like_options_have_different_strings(book_of):
    rules = """
    kind Coin
    Coin left "Coin"
    Coin right "Coin"
    phase game:
        players[0].score = random([1, 1, 1, 2])
        say "{ask players[0] "Which?" one of every(Coin)}"
    """
    game = load_game(book_of(rules, "players: 1"))
    assert played(game).chance_outcomes() == [(0, 0.75), (1, 0.25)]
    assert [played(game, 0).action_to_string(action) for action in (0, 1)] == ["Coin #0", "Coin #1"]


def test_a_state_is_read_by_another_process_which_ends_cleanly():
    game = load_game("kuhn")
    text = pyspiel.serialize_game_and_state(game, played(game, 2, 0, 1))
    script = (
        "import sys, pyspiel, arbitre.openspiel as adapter; adapter.load_game('kuhn');"
        "state = pyspiel.deserialize_game_and_state(sys.stdin.read())[1];"
        "state.apply_action(1); print(state.returns())"
    )
    child = subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True)
    # The king bets, and the jack calls.
    assert (child.returncode, child.stdout) == (0, "[2.0, -2.0]\n"), child.stderr


def test_versions_of_a_game_do_not_mix():
    short, long = load_game("starter", options={"nights": 1}), load_game("starter", options={"nights": 2})
    assert "Night 1 of 1" in str(short.deserialize_state(played(short, 0).serialize()))
    assert "Night 1 of 2" in str(pickle.loads(pickle.dumps(played(long, 0).position)).text)


@pytest.mark.parametrize(
    ("bounds", "words"),
    [
        ("actions: 2", "3 options at once, but its bound `actions` is 2"),
        ("chance_outcomes: 3", "4 options at once, but its bound `chance_outcomes` is 3"),
        ("decisions: 1", "2 decisions, but its bound `decisions` is 1"),
        ("max_score: 2", "a score of 3, but its bound `max_score` is 2"),
        ("min_score: 4", "a score of 3, but its bound `min_score` is 4"),
        ("actions: 0", "actions"),
        ("min_score: 5, max_score: 5", "less than `max_score`"),
    ],
)
def test_a_bound_that_does_not_hold_is_named(book_of, bounds, words):
    rules = """
    phase game:
        players[0].score = random([1, 2, 3, 4])
        repeat 2 times: players[0].score += ask players[0] "How many?" one of [1, 2, 3]
    """
    with pytest.raises(arbitre.ArbitreError, match=words):
        played(load_game(book_of(rules, f"players: 1\nbounds: {{{bounds}}}")), 0, 0, 0).returns()


def test_a_false_promise_of_zero_sum_is_refused(book_of):
    book = book_of('phase game: players[0].score = ask players[0] "How many?" one of [1, 2]', "players: 2")
    with pytest.raises(arbitre.ArbitreError, match="not zero-sum"):
        played(load_game(book, returns="zero_sum"), 0).returns()
    with pytest.raises(arbitre.SetupError, match="one of scores, zero_sum, wins"):
        load_game(book, returns="points")
