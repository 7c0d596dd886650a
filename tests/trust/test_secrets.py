"""A seat cannot tell a game from its samples, in any bundled rulebook."""

import random

import arbitre
import pytest
from arbitre.playing import state_of
from arbitre.playing.samples import unseen_things
from arbitre.runtime.machine import evaluate
from arbitre.sources import bundled_names
from arbitre.trials import check_invariants
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st


def known_to(game, seat):
    """Decision ids are left out: they count every seat's decisions, and servers do not pass them on."""
    own = [it for it in game.decisions if it.seat == seat]
    asked = [
        (it.prompt, [(str(option), getattr(option, "key", None)) for option in it.options], it.region)
        for it in own
    ]
    why = game.why_not() if own and not state_of(game).sealed else None
    with pytest.raises(arbitre.ChoiceError) as refused:
        game.choose(-1, *own[:1])
    return game.view(seat), game.log(seat), asked, why, own and str(refused.value)


def assert_samples_look_the_same(book, seed, steps):
    """Gives how many samples could have differed in where things are, and how many did."""
    chooser = random.Random(seed)
    game = book.new_game(players=chooser.choice(book.players[:3]), seed=seed, ask_single=True)
    for _ in range(steps):
        following = game.clone()
        following.choose(chooser.randrange(len(game.decision.options)))
        game = game if following.over else following
    could = did = 0
    for seat in {game.decision.seat, chooser.randrange(len(game.players))}:
        sample = game.sample(seat, seed + 1)
        assert known_to(sample, seat) == known_to(game, seat)
        check_invariants(sample)
        kinds = [thing.origin.kind for thing in evaluate(state_of(game), unseen_things, seat)]
        could += len(set(kinds)) < len(kinds)
        # Two unseen cards keep their places in half the samples.
        did += any(
            state_of(game.sample(seat, seed + other)).contents != state_of(game).contents
            for other in range(1, 12)
        )
        for _ in range(20):
            if not sample.over:
                sample.choose(chooser.randrange(len(sample.decision.options)))
    return could, did


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=pytest.mark.xdist_group(it)) for it in bundled_names()]
)
def test_a_seat_cannot_tell_a_game_from_its_samples(name, loaded):
    counts = []

    @settings(
        max_examples=8,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.integers(0, 10**6), st.integers(0, 250))
    def compare(seed, steps):
        counts.append(assert_samples_look_the_same(loaded(name), seed, steps))

    compare()
    could, did = map(sum, zip(*counts, strict=True))
    assert did >= could * 0.9


def test_a_planted_leak_is_found(write_book):
    book = arbitre.load(
        write_book(
            'value peek -> text = "{top(deck).gold + 0}"', "extends: starter\ndisplay: {summary: peek}"
        )
    )
    with pytest.raises(AssertionError):
        for seed in range(5):
            assert_samples_look_the_same(book, seed, 3)
