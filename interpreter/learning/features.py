"""A decision as the network takes it: the question's name, the position's figures, and each option's traits.

Every name comes from a declaration, never from a label, and every number from what the seat asked can see.
"""

import math
from typing import Any, NamedTuple

from ..runtime.decisions import Decision, prompt_of, values_of
from ..runtime.offers import action_of, picking_of
from ..runtime.questions import list_question_of
from ..runtime.secrets import Secret
from ..runtime.state import State
from ..runtime.values import Choice, Constant, Point, Thing, Zone
from .askings import parameter_name
from .aspects import MOST_ITEMS, Eye, Numbers, add, rounded
from .figures import Overview, add_coordinates, lead_of, tamed
from .lexicon import Lexicon, lexicon_of
from .memory import Memory
from .places import Map, Spot, most_in_line, spot_at

ALWAYS = "always"
_MOST_SUBJECTS = 2
_MOST_HOLES = 3
_LARGEST_NAMED = 20
_PAIRING = 0.3
"""The amount of a trait that pairs an option with something held. These are many and rare, so they weigh little."""


class Yardsticks(NamedTuple):
    """What is usual in a game of this rulebook."""

    decisions: float = 100.0
    """For one seat."""
    lead: float = 1.0

    def standing(self, lead: float) -> float:
        """From -1 to 1."""
        return lead / (abs(lead) + 2.0 * self.lead)


class Features(NamedTuple):
    question: str
    progress: float
    standing: float
    figures: Numbers
    traits: list[Numbers]


def _question(lexicon: Lexicon, decision: Decision) -> tuple[str, list[Any]]:
    """Its name; and the values that it is about, latest first."""
    picking, listing = picking_of(decision), list_question_of(decision)
    if picking and picking.choice and (parameter := picking.parameter):
        action, holder, _ = picking.choice.meaning
        return parameter_name(action.event.name, parameter.name), [*picking.picks[::-1], holder]
    name, holes = lexicon.menus[picking.offering.menu.index] if picking else lexicon.site(decision.site)
    prompt = listing.prompt if listing else prompt_of(decision)
    parts = [prompt[place] for place in holes if place < len(prompt)] if type(prompt) is tuple else []
    return name, [part.value if isinstance(part, Secret) else part for part in parts]


def _subjects(eye: Eye, named: list[Any], figures: Numbers) -> list[Thing]:
    """The things in sight that the question is about. Its numbers and constants go among the figures."""
    things: list[Thing] = []
    numbers = 0
    for value in named:
        if type(value) is Thing:
            if value is not eye.player and value not in things and eye.sees(value):
                things.append(value)
        elif type(value) is Constant:
            add(figures, f"about {value.name}", 1.0)
        elif type(value) in (int, float) and numbers < _MOST_HOLES:
            numbers += 1
            eye.value(figures, f"number {numbers}", value, False)
    return things[:_MOST_SUBJECTS]


class _Options:
    def __init__(
        self, eye: Eye, board: Map, memory: Numbers, site_name: str, namers: list[tuple[str, Thing]]
    ) -> None:
        """`namers` are the things whose fields may name an option, as a traveller's home or the places it has seen."""
        self._named = [
            (f"in {prefix}{name}", value if type(value) is tuple else (value,))
            for prefix, thing in namers
            for column, name, seen_by in eye.lexicon.outlines[thing.origin.kind].pointing
            if seen_by == "all" and (value := eye.game.slots[column][thing])
        ]
        self._eye, self._board, self._memory, self._site_name = eye, board, memory, site_name

    def describe(self, out: Numbers, value: Any, index: int) -> Spot | None:
        """Gives the option's place on the board, if it has one."""
        eye, cls = self._eye, type(value)
        if cls is Thing:
            return self._thing(out, value)
        if cls is Choice:
            if action := action_of(value):
                out[action[0].event.name] = 1.0
                return self._thing(out, action[1]) if action[1] else None
            name = (
                f"branch {value.meaning}"
                if type(value.meaning) is int
                else f"option {min(index, MOST_ITEMS)}"
            )
            out[value.key if value.meaning is None else name] = 1.0
        elif cls is Point:
            out["point"], out["early"] = 1.0, 1.0 / (1.0 + index)
            return spot_at(value)
        elif cls is bool:
            out["yes" if value else "no"] = 1.0
        elif cls is int or cls is float:
            if cls is int and abs(value) <= _LARGEST_NAMED:
                out[f"is {value}"] = 1.0
            out["amount"] = rounded(value)
        elif cls is Constant or cls is Zone:
            out[f"is {value.name}"] = 1.0
        elif cls is tuple or cls is dict:
            eye.value(out, "items", value, True)
        else:
            out[f"option {min(index, MOST_ITEMS)}"] = 1.0
        return None

    def _thing(self, out: Numbers, thing: Thing) -> Spot | None:
        eye = self._eye
        game, lexicon, origin = eye.game, eye.lexicon, thing.origin
        if not eye.sees(thing):
            out["unseen"] = 1.0
            return None
        out[f"is {eye.word(thing)}"] = 1.0
        out[f"a {lexicon.kind_names[origin.kind]}"] = 1.0
        if lexicon.outlines[origin.kind].is_place:
            out[f"is {thing.key}"] = 1.0
        if thing.seat < 0 and (owner := eye.owner(thing)):
            out[f"of {eye.side(owner)}"] = 1.0
        if times := self._memory.get(f"took {origin.name} at {self._site_name}"):
            out[f"{origin.name} again"] = math.sqrt(times)
        for name, items in self._named:
            if thing in items:
                out[name] = 1.0
        eye.thing(out, ".", thing, True)
        for column, model in origin.zones:
            if size := len(game.contents[game.slots[column][thing]]):
                out[f".{model.name}"] = size
        return self._board.spot_of(thing)


def _add_bearings(overview: Overview, board: Map, placed: list[tuple[Numbers, Spot]], seat: int) -> None:
    """Among the options that stand somewhere, which lead towards each sort of landmark."""
    for group, ends in overview.landmarks.items():
        distances = [board.nearest(spot, ends) for _, spot in placed]
        least, most = min(distances), max(distances)
        towards, near = f"towards {group}", f"near {group}"
        for (traits, spot), distance in zip(placed, distances, strict=True):
            if most > least:
                traits[towards] = 2.0 * (most - distance) / (most - least) - 1.0
            traits[near] = 1.0 / (1.0 + distance)
            if group in overview.marks and (count := most_in_line(spot, ends)):
                traits[f"{count} in line with {group}"] = 1.0
    middle_x = middle_y = 0.0
    for _, spot in placed:
        middle_x, middle_y = middle_x + spot.x, middle_y + spot.y
    middle_x, middle_y = middle_x / len(placed), middle_y / len(placed)
    for traits, (node, x, y, is_on_table) in placed:
        add_coordinates(traits, "", Spot(node, x - middle_x, y - middle_y, is_on_table), seat)


def features_of(game: State, decision: Decision, memory: Memory, usual: Yardsticks) -> Features:
    lexicon, seat = lexicon_of(game.program), decision.seat or 0
    eye = Eye(game, lexicon, seat)
    board = Map(eye)
    overview = Overview(eye, board)
    overview.add_bearings()
    figures, (question, named) = overview.figures, _question(lexicon, decision)
    anchor, namers = None, [("me.", eye.player)]
    for rank, thing in enumerate(_subjects(eye, named, figures)):
        prefix = "then " * rank + "about"
        add(figures, f"{prefix} {eye.word(thing)}", 1.0)
        eye.thing(figures, f"{prefix}.", thing, not rank)
        namers.append((f"{prefix}.", thing))
        for column, model in thing.origin.zones:
            eye.value(figures, f"{prefix}.{model.name}", len(game.contents[game.slots[column][thing]]), False)
        anchor = anchor or board.spot_of(thing)
    if anchor and overview.pieces != [anchor]:
        overview.add_surroundings("about ", [anchor])
        add_coordinates(figures, "about ", anchor, seat)
    figures.update(memory.picks)
    progress = min(memory.answers / usual.decisions, 2.0)
    standing = usual.standing(lead_of([game.slots[0][player] for player in game.players], seat))
    figures["the progress"], figures["the standing"] = 2.0 * progress, 4.0 * standing
    figures[f"seat {seat}"] = figures[ALWAYS] = 1.0
    options = _Options(eye, board, memory.picks, lexicon.site(decision.site).name, namers)
    traits: list[Numbers] = []
    placed = []
    for index, value in enumerate(values_of(decision)):
        traits.append({})
        if spot := options.describe(traits[-1], value, index):
            placed.append((traits[-1], spot))
        if first := next(iter(traits[-1]), None):
            for held in overview.held:
                traits[-1][f"{first} with {held}"] = _PAIRING
    if placed:
        _add_bearings(overview, board, placed, seat)
    for numbers in (figures, *traits):
        for name, amount in numbers.items():
            if not -16.0 <= amount <= 16.0:
                numbers[name] = tamed(amount)
    return Features(question, progress, standing, figures, traits)
