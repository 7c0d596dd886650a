"""A question whose answer is a point. A few legal points are offered, and any other legal one is accepted."""

from typing import Any, NamedTuple

from .decisions import Decision, detail, step_of
from .program import Function, Site
from .questions import no_answer
from .secrets import shown_to
from .state import State, suspend
from .values import Choice, Point, Shape, Thing

SAMPLED_POINTS = 8
TRIES, TRIES_WHILE_NONE = 40, 2000
# Steps by these two fractions cover a square evenly, with no chance and no repeat.
_STRIDE_X, _STRIDE_Y = 0.7548776662466927, 0.5698402909980532


class Placing(NamedTuple):
    region: Shape
    condition: Function
    kept: tuple[Any, ...]

    def allows(self, game: State, depth: int, point: Point) -> bool:
        return self.region.holds(point) and bool(self.condition(game, depth, self.kept, point))


def placing_of(decision: Decision) -> Placing | None:
    return step if isinstance(step := step_of(decision), Placing) else None


def _spread(region: Shape, number: int) -> Point:
    """The point of that number in the region's bounds; on tenths, which are easier to read, if it is wide."""
    grain = 100 if min(region.width, region.height) >= 2000 else 1
    x = region.centre.x + (number * _STRIDE_X % 1 - 0.5) * region.width
    y = region.centre.y + (number * _STRIDE_Y % 1 - 0.5) * region.height
    return Point(round(x / grain) * grain, round(y / grain) * grain)


def _offered(game: State, depth: int, placing: Placing, suggested: tuple[Point, ...]) -> list[Point]:
    points = [point for point in dict.fromkeys(suggested) if placing.allows(game, depth, point)]
    wanted, first = len(points) + SAMPLED_POINTS, game.asked * TRIES
    for tried in range(TRIES_WHILE_NONE):
        if len(points) == wanted or (points and tried >= TRIES):
            break
        point = _spread(placing.region, first + tried)
        if point not in points and placing.allows(game, depth, point):
            points.append(point)
    return points


def ask_place(
    game: State,
    depth: int,
    site: Site,
    condition: Function,
    player: Thing,
    prompt: Any,
    region: Shape,
    suggested: tuple[Point, ...],
    way_out: Any,
    kept: tuple[Any, ...],
) -> Any:
    placing = Placing(region, condition, kept)
    values: list[Any] = _offered(game, depth, placing, suggested)
    if not values:
        if way_out is None:
            raise no_answer(prompt)
        return None
    if way_out not in (None, True):
        values.append(Choice("none", way_out))
    seat, options = shown_to(game, depth, player, tuple(values))
    game.asked += 1
    # Even a lone option is asked, since other points may be legal.
    game.decision = Decision(game.asked, site, seat, prompt, tuple(values), options)
    detail(game, step=placing)
    return suspend(game, _placed)


def _placed(game: State, depth: int, value: Point | Choice) -> Point | None:
    return value if isinstance(value, Point) else None
