"""Plays one game on both engines, and compares all that they hold at each decision."""

import json
import random
from collections import Counter

import pytest
from arbitre.native import Follower, library
from arbitre.playing import RuleError, started, state_of
from arbitre.playtesting.games import Plan, play
from arbitre.runtime.decisions import values_of
from arbitre.runtime.secrets import ONLOOKER, read, show
from arbitre.runtime.values import Choice, Thing, Zone


class Gap(AssertionError):
    """The native engine has declined a sound game."""


def plainly(value):
    if type(value) is tuple:
        return [plainly(it) for it in value]
    if type(value) is dict:
        return [plainly(it) for pair in value.items() for it in pair]
    if isinstance(value, Choice):
        return None
    if isinstance(value, Thing | Zone):
        return value.key
    return value if type(value) is float else show(value, None)


def position(game):
    return {
        "decisions": [[it.id, it.seat, it.site.at, plainly(values_of(it))] for it in game.decisions],
        "winners": sum(1 << seat for seat in game.winners) if game.over else None,
        "draws": state_of(game).draws,
    }


def described(game, with_words=False):
    """The twin of `lockstep.rs`."""
    state = state_of(game)
    program, slots = state.program, state.slots
    changing = [slots[index] for index in program.changing_columns if index < len(program.fields)]
    return {
        "position": position(game),
        "states": [plainly(slots[slot.index]) for slot in program.states],
        "things": {
            thing.key: [
                *plainly((zone, state.owners.get(thing), state.revealed.get(thing, 0))),
                *[plainly(column[thing]) for column in changing if thing in column],
            ]
            for thing, zone in state.where.items()
        },
        "zones": {zone.key: plainly(pile) for zone, pile in state.contents.items()},
        "said": [read(it[2], ONLOOKER) for it in state.entries() if it[0].topic == "say" and it[1] == -1]
        if with_words
        else None,
    }


def assert_same(native, python):
    native = json.loads(native)
    for part in ("position", "states", "said"):
        assert native[part] == python[part], part
    for part in ("zones", "things"):
        differing = [
            key for key in native[part] | python[part] if native[part].get(key) != python[part].get(key)
        ]
        assert {it: native[part].get(it) for it in differing} == {
            it: python[part].get(it) for it in differing
        }


def play_in_lockstep(
    book, players, seed, options=None, most=3000, wholly_every=1, samples_every=0, words=False, **modes
):
    """Gives Python's game. A rule error there must be one that the native engine declines."""
    game, chooser = book.unstarted_game(players, seed, options, **modes), random.Random(seed)
    try:
        started(game)
    except RuleError:
        assert Follower(game, 0).caught_up() is None
        return game
    follower = Follower(game, 2**players - 1 if samples_every else 0, words)
    for taken in range(most):
        table = follower.caught_up()
        if not table:
            raise Gap(f"declined at decision {taken}")
        assert json.loads(table.position()) == position(game)
        if taken % wholly_every == 0 or game.over:
            assert_same(table.describe(), described(game, words))
        if not game.decisions:
            break
        # A seat that answers for several players takes its questions in order, or else a twin is lost.
        seat = chooser.choice(game.decisions).seat
        decision = next(it for it in game.decisions if it.seat == seat)
        if samples_every and taken % samples_every == 0:
            drawn = chooser.getrandbits(48)
            assert_same(table.describe((seat, drawn)), described(game.sample(seat, drawn)))
        goes_back, index = (
            decision.can_go_back and chooser.random() < 0.05,
            chooser.randrange(len(decision.options)),
        )
        try:
            game.back(decision) if goes_back else game.choose(index, decision)
        except RuleError:
            step = {"back": decision.seat} if goes_back else {"option": [decision.seat, index]}
            with pytest.raises(library().Declined):
                table.answer(json.dumps([step]))
            break
    return game


def tallies(outcome):
    found = {
        name: getattr(outcome, name)
        for name in ("choices", "scores", "winners", "todos", "turns", "readings")
    }
    return found | {
        "uses": {item: Counter(seats) for item, seats in outcome.uses.items()},
        "reached": set(outcome.reached),
        "known_secrets": outcome.known_secrets,
    }


def play_whole(book, seats, seed, **terms):
    """As a playtest does, which keeps no words and may veil nothing. Gives Python's outcome."""
    plan = Plan(book, seats, engine="native", **terms)
    [native], python = plan.native.play([seed]), play(plan, seed)
    if python.status != "finished":
        assert native is None
    elif native is None:
        raise Gap("declined a whole game")
    else:
        assert tallies(native) == tallies(python)
    return python
