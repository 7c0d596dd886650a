"""What a study found, in words for a designer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..estimates import Rate
from .contrasts import FORCED, FORCED_COPIES
from .judging import RIVALS, SCORES
from .results import (
    DEALT,
    NEVER_WORTH_TAKING,
    RATHER_STRONG,
    STAPLE,
    TOO_STRONG,
    Balance,
    Card,
    Ending,
    Match,
)

TESTS = "To test it, one player is denied it, or forced to take it, or it is dealt at random."
_OVERLOOKED = "The bot undervalued it, and a player"
_STALLING = 0.02
_SOME_DRAWN, _MOSTLY_DRAWN = 0.05, 0.5
_BEATS, _HOLDS_ITS_OWN, _LEVEL = 0.6, 0.3, 0.45
_MOSTLY_LUCK, _MUCH_SKILL = 0.6, 0.8
_ONE_SIDED = 0.95
_ROUGH = 0.2
_MOST_NAMED = 12
_STRONGEST_SHOWN, _WEAKEST_SHOWN, _LONGEST_TABLE = 15, 10, 30
_VERDICTS = {
    TOO_STRONG: "too strong",
    RATHER_STRONG: "strong",
    NEVER_WORTH_TAKING: "not worth it",
    STAPLE: "staple, for each copy",
    "": "",
}


class Finding(NamedTuple):
    sort: str
    name: str
    """The declared name of a card, an action or a strategy; `seat 0`; or, for the whole game, the rulebook's."""
    text: str


def _listed(words: list[str]) -> str:
    shown = words if len(words) <= _MOST_NAMED else [*words[:_MOST_NAMED], f"{len(words) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _wins(found: Balance, share: float | None) -> str:
    return f"{'beats the usual score in' if found.mode == SCORES else 'wins'} {share or 0:.0%} of games"


def _points(share: float) -> str:
    return f"{round(100 * share):+d}".replace("+0", "0")


def _margin(found: Rate) -> str:
    return f"give or take {max(2, round(50 * (found.high - found.low)))} points"


def _bot(found: Balance, name: str) -> str:
    for strategy in found.book.rulebook.display.strategies:
        if strategy.name.lower() == name:
            return strategy.label or strategy.name
    return {"learnt": "the practised bot", "random": "random play"}[name]


def _evidence(found: Balance, card: Card) -> str:
    sure = f"({card.games:,} games, {_margin(card.strength)})"
    verb = "uses" if card.sort == "use" else "takes"
    if card.experiment == DEALT:
        gain = f"{100 * card.strength.value:.0f} points to a player's chances"
        return f"Being dealt it, and not another card, adds {gain} {sure}. That is far more than the rest of its deck do."
    if card.experiment == FORCED:
        times = "whenever they can" if found.player == "random" else f"at their first {FORCED_COPIES} chances"
        usual = f"{card.without_it or 0:.0%}"
        who = "A player" if found.player == "random" or card.strength.value < 0 else _OVERLOOKED
        return f"{who} who {verb} it {times} {_wins(found, card.with_it)}, instead of {usual} {sure}."
    usual = f"{card.with_it or 0:.0%}"
    return f"A player who never {verb} it {_wins(found, card.without_it)}, instead of {usual} {sure}."


def _on_cards(found: Balance, verdict: str, words: str) -> Iterator[Finding]:
    for card in found.cards[::-1] if verdict == NEVER_WORTH_TAKING else found.cards:
        if card.verdict == verdict:
            price = (
                f" Each copy scores about {card.points:.0f}, as much as dearer cards do, or more."
                if card.points
                else ""
            )
            yield Finding(verdict, card.name, f"{card.label} {words}. {_evidence(found, card)}{price}")


def _is_merely_long(found: Balance, ending: Ending) -> bool:
    """The games that end take nearly as long as those that were cut short, so those may well have ended too."""
    return ending.unfinished < ending.games / 2 and 2 * ending.decisions > found.most_decisions


def _on_endings(found: Balance) -> Iterator[Finding]:
    name, limit = found.book.name, f"{found.most_decisions:,} decisions"
    if found.errors:
        text = f"{found.errors:,} of {found.games:,} games stopped on a rule error. Mend that first."
        yield Finding("rule-errors", name, text)
    at_random, practised = found.at_random, found.practised
    stalls = [
        f"{it.unfinished:,} of {it.games:,} games between {who}"
        for it, who in ((practised, "practised bots"), (at_random, "random players"))
        if it.unfinished and it.unfinished >= _STALLING * it.games and not _is_merely_long(found, it)
    ]
    if at_random.unfinished and at_random.unfinished + at_random.errors == at_random.games:
        text = f"The game never ends: none of {at_random.games:,} random games did, with up to {limit}."
        yield Finding("stalls", name, f"{text} If it is meant to be longer, raise --max-decisions.")
    elif stalls:
        usual = f"A game that ends takes about {practised.decisions or at_random.decisions:,.0f}."
        yield Finding("stalls", name, f"Games stall: {_listed(stalls)} had not ended after {limit}. {usual}")
    finished = found.free.games - found.free.unfinished - found.free.errors
    if found.mode == RIVALS and found.free.draws > _MOSTLY_DRAWN * finished:
        yield Finding(
            "draws", name, f"Most games have no winner: {found.free.draws:,} of {finished:,} were drawn."
        )


def _on_seats(found: Balance) -> Iterator[Finding]:
    if (seat := found.favoured_seat) is not None:
        place = ["The first seat", "The second seat", "The third seat", f"Seat number {seat + 1}"][
            min(seat, 3)
        ]
        own, fair = found.seats[seat], sum(it.value for it in found.seats) / found.players
        who = "practised bots" if found.player == "learnt" else "random players"
        text = (
            f"{place} has an advantage. Between {who} it wins {own.value:.0%} of games, instead of {fair:.0%}"
        )
        text += f" ({found.free.games:,} games, {_margin(own)})."
        if own.value >= _ONE_SIDED and found.player == "learnt":
            text += " It may also be that the bot has learnt only that side of the game: try more --effort."
        yield Finding("seat-advantage", f"seat {seat}", text)


def _shares_of(name: str, matches: list[Match]) -> dict[str, Rate]:
    shares = {it.second: it.share for it in matches if it.first == name}
    return shares | {
        it.first: Rate(1 - it.share.value, 1 - it.share.high, 1 - it.share.low)
        for it in matches
        if it.second == name
    }


def _on_strategies(found: Balance) -> Iterator[Finding]:
    for strategy in found.book.rulebook.display.strategies:
        shares = _shares_of(strategy.name.lower(), found.matches)
        # The bot may well have learnt the same strategy, so it need not be beaten if there are others to beat.
        beaten = [it for name, it in shares.items() if name != "learnt" or len(shares) == 1]
        is_best = all(it.value >= _BEATS and it.low > 0.5 for it in beaten)
        is_bot_a_match = found.skill is not None and found.skill.share.value >= _MUCH_SKILL
        has_rivals = is_bot_a_match or any(name != "learnt" for name in shares)
        if shares and has_rivals and is_best and all(it.high >= _LEVEL for it in shares.values()):
            rivals = _listed([f"{it.value:.0%} against {_bot(found, name)}" for name, it in shares.items()])
            label = _bot(found, strategy.name.lower())
            text = f"The strategy {label} beats all others. Its share of the wins is {rivals}."
            doubt = " It has no other rival, so the bot may only need more --effort." * (len(shares) == 1)
            yield Finding("dominant-strategy", strategy.name, text + doubt)
    for trick in found.tricks:
        if trick.share.value >= _LEVEL and trick.share.low >= _HOLDS_ITS_OWN:
            text = (
                f"One strategy is all there is to learn: take {found.label(trick.first)} whenever you can. "
                "A player who does, and otherwise plays at random, "
                f"gets {trick.share.value:.0%} of the wins against the practised bot"
            )
            yield Finding(
                "dominant-strategy", trick.first, f"{text} ({trick.games:,} games, {_margin(trick.share)})."
            )


def _skill_in_figures(found: Balance, skill: Match) -> str:
    if found.mode == RIVALS:
        share = f"gets {skill.share.value:.0%} of the wins against random play"
        return f"A practised bot {share} ({skill.games:,} games, {_margin(skill.share)})."
    rates = f"{_wins(found, skill.wins[0])}, and random play {skill.wins[1]:.0%}"
    return f"A practised bot {rates} ({skill.games:,} games in all)."


def _is_luck(found: Balance) -> bool:
    """A bot that did badly in a few games, or in games that are all drawn, has shown nothing."""
    skill, is_drawn = (
        found.skill,
        found.mode == RIVALS and found.free.draws > _MOSTLY_DRAWN * found.free.games,
    )
    if skill is None or is_drawn or not found.has_practised_enough:
        return False
    return skill.share.value < _MOSTLY_LUCK and skill.share.high < 0.7


def _on_luck(found: Balance) -> Iterator[Finding]:
    if found.free.games and not found.learnt_from:
        yield Finding(
            "luck",
            found.book.name,
            "The game is pure luck, with no skill in it: players never have a choice.",
        )
    elif found.skill and _is_luck(found):
        text = (
            f"Luck decides, and skill counts for little or nothing. {_skill_in_figures(found, found.skill)}"
        )
        yield Finding(
            "luck", found.book.name, f"{text} If people do better, the bot has missed how: try more --effort."
        )


def findings_of(found: Balance) -> list[Finding]:
    """The gravest first."""
    unseen = [
        Finding(
            "never-offered",
            name,
            f"{found.label(name)} was never on offer, and nobody got it.",
        )
        for name in found.never_offered
    ]
    return [
        *_on_endings(found),
        *_on_cards(found, TOO_STRONG, "is too strong"),
        *_on_strategies(found),
        *_on_seats(found),
        *_on_luck(found),
        *_on_cards(found, RATHER_STRONG, "is strong, and worth watching"),
        *_on_cards(found, NEVER_WORTH_TAKING, "is never worth taking"),
        *unseen,
    ]


def nothing_found(found: Balance) -> str:
    doubt = ", but not every card could be tested: see below" * bool(found.untested)
    return f"Nothing wrong was found{doubt}."


def headlines(found: Balance) -> list[str]:
    """The findings' texts, with those that come in numbers put together."""
    findings, lines = findings_of(found), []
    together = {
        NEVER_WORTH_TAKING: "Never worth taking, for the bot: {}. A player who is made to take one wins less often.",
        "never-offered": "These were never on offer, and nobody got them: {}.",
    }
    for sort in dict.fromkeys(it.sort for it in findings):
        own = [it for it in findings if it.sort == sort]
        if sort in together and len(own) > 2:
            lines.append(together[sort].format(_listed([found.label(it.name) for it in own])))
        else:
            lines += [it.text for it in own]
    return lines


def _on_sureness(found: Balance) -> Iterator[str]:
    if found.untested:
        names = _listed([found.label(it) for it in found.untested])
        yield f"Not tested, since the commonest come first and the effort ran out: {names}."
    if found.learnt_from and not found.has_practised_enough:
        yield "The bot has practised little for so large a game, so this is only a first look. Give it more --effort."
    if any(it.second == "learnt" and it.share.low > _BEATS for it in found.matches):
        yield "A written strategy beats the bot, so it has more to learn, and better players may find otherwise."
    if rough := [it for it in found.cards if it.strength.high - it.strength.low > 2 * _ROUGH]:
        yield (
            f"For {len(rough)} of the {len(found.cards)} cards the figure is rough, and a fault could have been missed. "
            f"--effort {4 * found.effort:g} would halve the margins."
        )
    verdicts = {it.verdict for it in found.cards}
    if TOO_STRONG in verdicts and verdicts & {RATHER_STRONG, NEVER_WORTH_TAKING}:
        yield "A card that is too strong bends the whole game. Mend it, and run this again before you change any other."
    elif RATHER_STRONG in verdicts and found.player == "learnt":
        yield "A card may be strong only for this bot's way of playing. See whether another --seed agrees."
    if any(it.unfinished and _is_merely_long(found, it) for it in (found.practised, found.at_random)):
        yield f"Some long games were cut short at {found.most_decisions:,} decisions. --max-decisions raises that."
    if found.is_for_stakes:
        yield "What one player scores, the others lose. Only wins were counted, so a choice that cuts losses looks bad."
    if found.cards:
        yield "A card is accused only when chance can hardly explain it, allowing for the number of cards."
    if found.learnt_from:
        yield "Bots may not play as people do. They can miss a card that needs others, or a long plan."


def remarks_on(found: Balance) -> list[str]:
    """What was measured and is no fault, and how sure it all is."""
    lines = []
    if found.skill and not _is_luck(found):
        share = found.skill.share
        amount = (
            "Skill counts for much" if share.value >= _MUCH_SKILL else "Skill counts, but does not always win"
        )
        amount = (
            amount if found.player == "learnt" else "The bot found no way to do clearly better than chance"
        )
        lines.append(f"{amount}. {_skill_in_figures(found, found.skill)}")
    if found.skill and found.player == "random" and found.cards:
        lines.append("The cards were tested between random players, since the practised bot did no better.")
    if found.learnt_from and not found.skill and found.cards:
        lines.append("The cards were tested between random players, since the practised bots' games stall.")
    if found.practised.unfinished and not found.free.games and not found.stopped:
        lines.append("Nothing else was tested, since too many games stall. Mend that first.")
    endings = (found.at_random, found.practised)
    stalled, games = sum(it.unfinished for it in endings), sum(it.games for it in endings)
    if stalled and all(it.sort != "stalls" for it in _on_endings(found)):
        lines.append(
            f"Stalling is rare: {stalled:,} of {games:,} games had not ended after {found.most_decisions:,} decisions."
        )
    if found.is_circular:
        lines.append(
            "The choices beat one another in a circle, as in rock, paper, scissors. "
            "So their strengths tell only of the bot's habits, and none is accused."
        )
    if found.seats:
        shares = _listed([f"{it.value:.0%}" for it in found.seats])
        if found.free.draws >= _SOME_DRAWN * found.free.games:
            shares += f", with the {found.free.draws:,} draws shared out"
        elif sum(it.value for it in found.seats) > 1 + _SOME_DRAWN:
            shares += ", since some wins are shared"
        lines.append(
            f"From the first seat on, players win {shares} ({found.free.games:,} games, {_margin(found.seats[0])})."
        )
    lines += [
        f"Against {_bot(found, it.second)}, the strategy {_bot(found, it.first)} gets {it.share.value:.0%} of the wins "
        f"({it.games:,} games, {_margin(it.share)})."
        for it in found.matches
    ]
    if staples := [it.label for it in found.cards if it.verdict == STAPLE]:
        lines.append(f"Staples, which everybody needs, but which are not out of line: {_listed(staples)}.")
    return [*lines, *_on_sureness(found)]


def summary_of(found: Balance) -> str:
    players = f"{found.players} player{'s' * (found.players > 1)}"
    practice = f"A bot practised on {found.learnt_from:,} games. " * bool(found.learnt_from)
    return f"{found.book.title}, for {players}. {practice}{found.games:,} games were played to test it."


def strength_in_words(found: Balance) -> str:
    aim = "beating the usual score" if found.mode == SCORES else "winning"
    return f"A card's strength is what it adds to a player's chance of {aim}, in points out of 100."


def notable_cards(found: Balance) -> list[Card]:
    """A long table would push the findings off the screen."""
    cards = found.cards
    ends = cards if len(cards) <= _LONGEST_TABLE else cards[:_STRONGEST_SHOWN] + cards[-_WEAKEST_SHOWN:]
    return [it for it in cards if it in ends or it.verdict]


def card_table(cards: Sequence[Card]) -> list[list[str]]:
    """With its headings."""
    rows = [["Card", "Strength", "Likely range", "Test", "Games", "Taken by", ""]]
    for card in cards:
        value, low, high = map(_points, card.strength)
        taken = "–" if card.popularity is None else f"{card.popularity:.0%}"
        rows.append(
            [
                card.label,
                value,
                f"{low} to {high}",
                card.experiment,
                f"{card.games:,}",
                taken,
                _VERDICTS[card.verdict],
            ]
        )
    return rows
