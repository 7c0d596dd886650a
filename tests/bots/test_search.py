import time

import arbitre
import pytest
from arbitre.bots import BotError
from arbitre.playing import state_of
from arbitre.trials.bots import make_bot


def answer(game, bot="mcts:200", seed=0, decision=None):
    decision = decision or game.decision
    return str(decision.options[make_bot(bot, seed, decision.seat)(game, decision)])


def tictactoe(*squares):
    game = arbitre.load("tictactoe").new_game(seed=0)
    for row, column in squares:
        game.choose(list(map(str, game.decision.options)).index(f"row {row}, column {column}"))
    return game


@pytest.mark.parametrize("bot", ["mcts", "mcts:300", "MCTS: 300"])
def test_it_wins_if_it_can_and_otherwise_blocks(bot):
    assert answer(tictactoe((1, 1), (2, 1), (1, 2), (2, 2)), bot) == "row 1, column 3"
    assert answer(tictactoe((1, 1), (2, 2), (1, 2)), bot) == "row 1, column 3"


def test_it_expects_a_rival_to_answer_well(book_of):
    """Against a random rival, daring wins four times in five."""
    rules = """
    phase game:
        if (ask players[0] "Well?" one of ["draw", "dare"]) == "draw": finish []
        finish players[1] if (ask players[1] "Which?" one of [1, 2, 3, 4, 5]) == 3 else players[0]
    """
    game = book_of(rules, "players: 2").new_game()
    assert {answer(game, seed=seed) for seed in range(5)} == {"draw"}


def test_it_trusts_a_partner_to_win_for_both(book_of):
    rules = """
    phase game:
        if (ask players[0] "Well?" one of ["draw", "trust"]) == "draw": finish []
        if (ask players[2] "Which?" one of [1, 2, 3, 4, 5, 6]) == 3: finish [players[0], players[2]]
        finish [players[1], players[3]]
    """
    game = book_of(rules, "players: 4").new_game()
    assert {answer(game, seed=seed) for seed in range(5)} == {"trust"}


def test_it_knows_that_a_rival_cannot_see_its_sealed_answer(book_of):
    """A guess finds it one time in five. A rival who peeked always would, and 6, a draw, would be best."""
    rules = """
    phase game:
        let picks = secretly {p: ask p "Which?" one of [1, 2, 3, 4, 5, 6] for p in players}
        if picks[players[0]] == 6: finish []
        finish players[1] if picks[players[0]] == picks[players[1]] else players[0]
    """
    game = book_of(rules, "players: 2").new_game()
    assert "6" not in {answer(game, "mcts:600", seed) for seed in range(5)}


def test_it_answers_its_own_sealed_question_whatever_the_other_answered(book_of):
    rules = """
    phase game:
        let picks = secretly {p: ask p "Which?" one of [1, 2, 3] for p in players}
        if picks[players[1]] == 3: finish players[0]
        finish players[1] if picks[players[0]] == picks[players[1]] else players[0]
    """
    book, answers = book_of(rules, "players: 2"), []
    for first in range(3):
        game = book.new_game()
        assert answer(game, decision=game.decisions[1]) != "3"
        game.choose(first)
        answers.append([answer(game, "mcts:30", seed) for seed in range(8)])
    assert answers[0] == answers[1] == answers[2]


def test_neither_a_hidden_card_nor_the_seed_changes_its_answer():
    book, answers = arbitre.load("kuhn"), []
    for rivals_card in range(2):
        game = book.new_game(chance="explicit", seed=rivals_card)
        for move in (1, rivals_card, 0, 1):  # It holds the queen, passes, and faces a bet.
            game.choose(move)
        answers.append([answer(game, "mcts:6", seed) for seed in range(12)])
    assert answers[0] == answers[1]
    assert set(answers[0]) == {"Pass", "Bet"}


def test_it_weighs_dice_even_when_the_table_throws_them(book_of):
    rules = """
    phase game:
        let needed = ask players[0] "At least?" one of [6, 2, 5]
        todo tie "What then?"
        finish players[0] if (roll 1d6) >= needed else players[1]
    """
    assert answer(book_of(rules, "players: 2").new_game(chance="dice", todo="ask")) == "2"


ENDLESS = """
state land: int = 0
value hope(p: Player) -> real = {rating}
phase game:
    land = ask players[0] "How much land?" one of [1, 3, 2]
    players[0].score = -land
    while true: say "{{ask players[1] "Wait?" one of [1, 2]}}"
"""


def endless(book_of, rating, manifest="bots: {rating: hope}"):
    return book_of(ENDLESS.format(rating=rating), f"players: 2\n{manifest}").new_game()


def test_a_playout_that_is_cut_off_goes_by_the_rating_or_else_the_scores(book_of):
    assert answer(endless(book_of, "land * 0.25"), "mcts:20") == "3"
    assert answer(endless(book_of, "land * 0.25", manifest=""), "mcts:20") == "1"


@pytest.mark.parametrize(
    ("rating", "words"),
    [("land * 2.0", "must be from 0 to 1"), ("[0.5][land]", "(?s)rating failed.*game.rules")],
)
def test_a_faulty_rating_is_reported_and_the_game_unharmed(book_of, rating, words):
    game = endless(book_of, rating)
    with pytest.raises(BotError, match=words):
        answer(game)
    assert game.error is None


def test_a_rule_that_breaks_in_a_playout_does_not_stop_the_search(book_of):
    rules = 'phase game: players[0].score = [5][ask players[0] "Which?" one of [3, 0]]'
    game = book_of(rules, "players: 2").new_game()
    assert (answer(game), game.error) == ("0", None)


def test_a_budget_of_time_is_used_and_ends(book_of, monkeypatch):
    game, ticks = endless(book_of, "land * 0.25"), iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks) / 100)
    assert answer(game, "mcts:2s") == "3"
    assert 200 <= next(ticks) <= 205


def test_searching_leaves_no_trace_in_the_game():
    book = arbitre.load("starter")
    searched, twin = book.new_game(seed=3), book.new_game(seed=3)
    state_of(searched).coverage, state_of(twin).coverage = set(), set()
    for turn in range(6):
        index = make_bot("mcts:10", turn, 0)(searched, searched.decision)
        assert index == make_bot("mcts:10", turn, 0)(searched, searched.decision)
        searched.choose(index)
        twin.choose(index)
    assert (searched.log(0), state_of(searched).coverage) == (twin.log(0), state_of(twin).coverage)


@pytest.mark.parametrize("name", ["leduc", "xiii", "transport", "complots_scenario"])
def test_it_answers_in_games_with_secrets_points_and_teams(name):
    book = arbitre.load(name)
    game = book.new_game(3 if 3 in book.players else None, seed=1)
    searching, idle = make_bot("mcts:3", 1, 0), make_bot("random", 1, 0)
    for turn in range(120):
        if not game.over:
            decision = game.decisions[-1]
            index = (idle if turn % 12 else searching)(game, decision)
            assert 0 <= index < len(decision.options)
            game.choose(index, decision)
