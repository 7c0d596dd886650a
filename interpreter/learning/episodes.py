"""One game of training, and what it teaches: an actor and a critic, each pulled by how things turned out."""

import random
from typing import NamedTuple

from ..playing import Game, RuleError, state_of
from .aspects import Numbers
from .courses import Course, Summary, Terms
from .features import Features, Yardsticks, features_of
from .figures import lead_of
from .learnt import VALUE, WEIGHT_OF_SCORES, Learnt, value_traits
from .lexicon import lexicon_of
from .memory import Memory
from .network import NOTHING_LEARNT, Head, View, add_slopes, chances_of, drawn, merits_of, view_of

_ALL_WIN, _NONE_WINS = 0.5, 0.25
_AGAINST_EARLIER = "against an earlier self"


class Briefing(NamedTuple):
    """All that the games of one round are played with."""

    learnt: Learnt
    earlier: Learnt
    """The rival in some games. One that has learnt nothing plays at random."""
    terms: Terms


class Lesson(NamedTuple):
    outcome: Summary | str
    """Or the rule error that ended the game."""
    slopes: dict[str, Head]


class _Step(NamedTuple):
    features: Features
    view: View
    merits: list[float]
    chances: list[float]
    chosen: int
    value_view: View
    value_traits: Numbers
    value: float
    prize: float


def outcome_for(game: Game, seat: int, usual: Yardsticks) -> float:
    """A win shared by all is worth less than a real one, or rivals would learn to tie."""
    winners, seats = game.winners, len(game.players)
    if not winners:
        win = _NONE_WINS if seats > 1 and game.over else 0.0
    else:
        win = _ALL_WIN if len(winners) == seats > 1 else float(seat in winners)
    return win + WEIGHT_OF_SCORES * usual.standing(lead_of(game.scores, seat))


def _step(learnt: Learnt, features: Features, earliness: float, luck: float, prize: float) -> _Step:
    head, critic = (learnt.heads.get(name, NOTHING_LEARNT) for name in (features.question, VALUE))
    view = view_of(head, features.figures, features.progress)
    merits = merits_of(head, view, features.traits)
    chances = chances_of(merits)
    value_view, traits = view_of(critic, features.figures, features.progress), value_traits(features)
    if earliness:
        traits[_AGAINST_EARLIER] = earliness
    value = merits_of(critic, value_view, [traits])[0] + WEIGHT_OF_SCORES * features.standing
    return _Step(features, view, merits, chances, drawn(chances, luck), value_view, traits, value, prize)


def _prize(milestones: set[str], reached: set[str], features: Features, first: float) -> float:
    """Each milestone that a seat reaches earns less than the one before."""
    prize = 0.0
    for numbers in (features.figures, *features.traits) if first and milestones else ():
        for name in milestones.intersection(numbers) - reached:
            reached.add(name)
            prize += first / len(reached)
    return prize


def _teach(
    slopes: dict[str, Head], briefing: Briefing, steps: list[_Step], outcome: float, surprise: float
) -> float:
    """Gives `surprise`, with these steps' added."""
    heads, curiosity, length = (
        briefing.learnt.heads,
        briefing.terms.curiosity,
        briefing.learnt.usual.decisions,
    )
    # How much of each later surprise is put down to a decision, step by step.
    policy_trace = 1.0 - briefing.terms.patience / (0.4 * length + 5.0)
    value_trace = 1.0 - 1.0 / (length + 10.0)
    advantage = error = 0.0
    following = outcome
    for features, view, merits, chances, chosen, value_view, traits, value, prize in reversed(steps):
        advantage = (following - value) + policy_trace * advantage
        error = (following - value) + value_trace * error
        following, mean = value + prize, 0.0
        for chance, merit in zip(chances, merits, strict=True):
            mean += chance * merit
        pulls = [
            -chance * (advantage + curiosity * (merit - mean))
            for chance, merit in zip(chances, merits, strict=True)
        ]
        pulls[chosen] += advantage
        for name, seen, options, wanted in (
            (features.question, view, features.traits, pulls),
            (VALUE, value_view, [traits], [error]),
        ):
            if name not in slopes:
                slopes[name] = Head({}, {})
            add_slopes(slopes[name], heads.get(name, NOTHING_LEARNT), seen, features.figures, options, wanted)
        surprise += advantage * advantage
    return surprise


def play_episode(course: Course, briefing: Briefing, seed: int, learner: int | None) -> Lesson:
    """With no `learner`, every seat learns. Otherwise the others are played by the earlier self."""
    (learnt, earlier, terms), seats = briefing, range(course.players)
    generator, decisions = random.Random(seed), 0
    earliness, milestones = (
        0.0 if learner is None else terms.earliness,
        lexicon_of(course.book.program).milestones,
    )
    steps: list[list[_Step]] = [[] for _ in seats]
    memories, reached = [Memory() for _ in seats], [set[str]() for _ in seats]
    try:
        game = course.book.new_game(course.players, seed, course.options)
        state = state_of(game)
        while (decision := game.decision) and decisions < terms.most_decisions:
            seat, luck = decision.seat or 0, generator.random()
            if learner is None or seat == learner:
                features = features_of(state, decision, memories[seat], learnt.usual)
                prize = _prize(milestones, reached[seat], features, terms.prize)
                steps[seat].append(_step(learnt, features, earliness, luck, prize))
                chosen = steps[seat][-1].chosen
            elif earlier.heads:
                features = features_of(state, decision, memories[seat], earlier.usual)
                chosen = drawn(chances_of(earlier.merits(features)), luck)
            else:
                chosen = int(luck * len(decision.options))
            memories[seat].note(state, decision, chosen)
            decisions += 1
            game.choose(chosen)
    except RuleError as error:
        return Lesson(str(error), {})
    slopes, surprise, taught = dict[str, Head](), 0.0, 0
    for seat in seats:
        surprise = _teach(slopes, briefing, steps[seat], outcome_for(game, seat, learnt.usual), surprise)
        taught += len(steps[seat])
    return Lesson(
        Summary(decisions, abs(lead_of(game.scores, 0)), taught, surprise, bool(game.winners)), slopes
    )
