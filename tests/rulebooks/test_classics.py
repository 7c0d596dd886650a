"""Walks whole game trees. `classic_figures.json` holds the same walks of OpenSpiel's games."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

import arbitre
import pytest
from arbitre.playing import state_of

FIGURES = json.loads(Path(__file__).with_name("classic_figures.json").read_text())


def branches(game):
    for index in range(len(game.decision.options)):
        branch = game.clone()
        branch.choose(index)
        yield branch


def walked(name, visit):
    nodes, returns, lengths, chances = Counter(), Counter(), Counter(), Counter()

    def walk(game, decisions, one_in):
        visit(game)
        if game.over:
            assert sum(game.scores) == 0
            returns[str(game.scores[0])] += 1
            lengths[str(decisions)] += 1
            chances[game.scores[0], decisions, one_in] += 1
            return
        decision = game.decision
        nodes[decision.kind] += 1
        assert set(decision.weights or [1]) == {1}
        for branch in branches(game):
            walk(branch, decisions + (decision.kind == "player"), one_in * len(decision.options))

    walk(arbitre.load(name).new_game(chance="explicit", ask_single=True), 0, 1)
    distribution = defaultdict(Fraction)
    for (score, _, one_in), ways in chances.items():
        distribution[score] += Fraction(ways, one_in)
    return {
        "terminal_histories": returns.total(),
        "decision_nodes": nodes["player"],
        "chance_nodes": nodes["chance"],
        "terminal_histories_by_p0_return": returns,
        "terminal_histories_by_decisions": lengths,
        "uniform_p0_return_distribution": {str(score): str(chance) for score, chance in distribution.items()},
        "uniform_p0_expected_return": str(sum(score * chance for score, chance in distribution.items())),
        "uniform_mean_decisions": str(
            sum(Fraction(n * ways, one_in) for (_, n, one_in), ways in chances.items())
        ),
    }


def position(game, field):
    """Read from the state, since half a million views would take minutes."""
    [column] = [slot.index for slot in game.book.program.fields if slot.name == field]
    return tuple(state_of(game).slots[column].values())


def test_tictactoe():
    positions = set()
    figures = walked("tictactoe", lambda game: positions.add(position(game, "mark")))
    assert figures | {"distinct_positions": len(positions)} == FIGURES["tic_tac_toe"]


@pytest.mark.parametrize("name", ["kuhn", "leduc"])
def test_poker(name):
    known = [set(), set()]

    def note(game):
        if not game.over and (seat := game.decision.seat) is not None:
            view = game.view(seat)
            known[seat].add(json.dumps([view, game.log(seat)]))

    figures = walked(name, note)
    assert figures | {"information_states_per_player": list(map(len, known))} == FIGURES[f"{name}_poker"]


def test_connect_four_to_depth_six():
    figures = FIGURES["connect_four"]
    sequences, ends, positions = Counter(), Counter(), defaultdict(set)

    def walk(game, depth):
        for branch in branches(game):
            sequences[depth] += 1
            ends[depth] += branch.over
            positions[depth].add(position(branch, "disc"))
            if depth < 6 and not branch.over:
                walk(branch, depth + 1)

    walk(arbitre.load("connect_four").new_game(ask_single=True), 1)
    for depth in range(1, 7):
        assert sequences[depth] == figures["move_sequences_by_depth"][str(depth)]
        assert ends[depth] == figures["of_which_terminal"][str(depth)]
        assert len(positions[depth]) == figures["distinct_positions_by_depth"][str(depth)]
