import random

import pytest
from arbitre.bots.samples import imagined, same_question
from arbitre.learning.features import Yardsticks, features_of
from arbitre.learning.memory import Memory
from arbitre.playing import state_of

HIDING = """\
kind Card:
    rank: int
    worth: int = 0 seen by owner
    zone under: Card
Card low: rank: 1, copies: 3
Card high: rank: 5, copies: 3
zone deck: Card seen by nobody
state favourite: Card? = none
state code: int = 0 seen by nobody
extend Player:
    zone hand: Card seen by owner
    zone table: Card
    plan: int = 0 seen by owner
    best: Card?
    held: [Card] = []

phase game:
    move shuffled(every(Card)) to deck
    code = roll 1d6 privately
    for p in players:
        repeat 2 times: move top(deck) to p.hand
        p.plan = roll 1d6 by p privately
        p.best = top(p.hand)
        p.held = p.hand
    favourite = top(deck)
    for p in players:
        let theirs = top(next_seat(p).hand)
        move ask p "Against {theirs} of rank {theirs.rank}, which?" one of next_seat(p).hand + deck to p.table
"""
BLINKERED = HIDING + "adjust sees(viewer, thing is Card) if thing.zone == deck: result = viewer.seat == 1\n"


def seen(game, decision):
    """In order, since the order settles how the sums are rounded."""
    features = features_of(state_of(game), decision, Memory(), Yardsticks())
    return [*features[:3], list(features.figures.items()), [list(it.items()) for it in features.traits]]


def check_samples(game, every, most):
    """Gives how many samples differed from the game, to one who sees as the next seat does."""
    generator, differing = random.Random(0), 0
    for step in range(most):
        if (decision := game.decision) is None:
            break
        if step % every == 0:
            sample, other = imagined(game, decision, step), (decision.seat + 1) % len(game.players)
            assert seen(sample, same_question(sample, decision)) == seen(game, decision)
            differing += sample.view(other)["players"] != game.view(other)["players"]
        game.choose(generator.randrange(len(decision.options)))
    return differing


@pytest.mark.parametrize("rules", [HIDING, BLINKERED])
def test_no_feature_tells_of_a_hidden_card_field_or_state(book_of, rules):
    book = book_of(rules)
    assert sum(check_samples(book.new_game(seed=seed), 1, 2) for seed in range(10)) > 5


@pytest.mark.parametrize("name", ["leduc", "guild", "xiii", "complots"])
def test_a_sample_has_the_features_of_the_game(loaded, name):
    assert check_samples(loaded(name).new_game(2, seed=3), 1 if name == "leduc" else 9, 60) > 0


def test_figures_and_traits_are_the_numbers_that_the_seat_sees(book_of):
    game = book_of(HIDING).new_game(seed=0)
    me = game.view(0)["players"][0]
    features = features_of(state_of(game), game.decision, Memory(), Yardsticks())
    assert features.question == "game#1"
    assert features.figures["me.plan"] == me["fields"]["plan"]
    assert features.figures["my hand.rank"] == sum(card["fields"]["rank"] for card in me["zones"]["hand"])
    assert (features.figures["rival hand"], features.figures["deck"]) == (2, 2)
    assert not {"rival.plan", "rival hand.rank", "code", "favourite"} & set(features.figures)
    held = {"unseen with " + {1: "low", 5: "high"}[card["fields"]["rank"]] for card in me["zones"]["hand"]}
    assert [set(it) for it in features.traits] == [{"unseen", *held}] * 4


def test_an_option_knows_which_of_the_seats_fields_name_it(book_of):
    book = book_of(
        "kind Town\nTown north\nTown south\nTown west\n"
        "extend Player:\n    home: Town = north\n    visited: [Town] = [north, south]\n"
        'phase game:\n    players[0].home = ask players[0] "Where?" one of every(Town)'
    )
    game = book.new_game()
    traits = features_of(state_of(game), game.decision, Memory(), Yardsticks()).traits
    assert [[name for name in it if name.startswith("in ")] for it in traits] == [
        ["in me.home", "in me.visited"],
        ["in me.visited"],
        [],
    ]


def test_a_square_knows_how_many_marks_lie_in_line_with_it(loaded):
    game = loaded("tictactoe").new_game()
    for index in (0, 2, 0, 1):  # X has the first two squares of row 1, and O those of row 2.
        game.choose(index)
    row_1, row_2, corner, *_ = features_of(state_of(game), game.decision, Memory(), Yardsticks()).traits
    assert "2 in line with mark=me" in row_1 and "2 in line with mark=rival" in row_2
    assert [name for name in corner if "in line" in name] == [
        "1 in line with mark=me",
        "1 in line with mark=rival",
    ]


def test_a_bot_made_in_mid_game_recalls_what_it_would_have_noted(loaded):
    game, generator, noted = loaded("guild").new_game(2, seed=1), random.Random(0), [Memory(), Memory()]
    while decision := game.decision:
        index = generator.randrange(len(decision.options))
        noted[decision.seat].note(state_of(game), decision, index)
        game.choose(index)
    for seat, memory in enumerate(noted):
        (recalled := Memory()).recall(state_of(game), seat, seat)
        assert recalled == memory and memory.picks
