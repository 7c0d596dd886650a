"""Why a typed point is no answer."""

from ..wording import Voice
from .table_tops import holds


def refusal_of(point: tuple[float, float], region: dict[str, float], voice: Voice) -> str:
    where = "({:g}, {:g})".format(*point)
    if holds(region, *point):
        return voice.say("The rules do not allow {point} here.", point=where)
    x, y, across, down = region["x"], region["y"], region["width"] / 2, region["height"] / 2
    if across == down == region["rounding"]:
        return voice.say(
            "{point} is too far: the point must lie within {radius} of {centre}.",
            point=where,
            radius=f"{across:g}",
            centre=f"({x:g}, {y:g})",
        )
    corners = {"first": f"({x - across:g}, {y - down:g})", "last": f"({x + across:g}, {y + down:g})"}
    return voice.say(
        "{point} is too far: the point must lie in the area from {first} to {last}.", point=where, **corners
    )
