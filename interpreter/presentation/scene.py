"""What a page shows of a game. All of it comes from one seat's `Sight`, and so holds no other's secret."""

from typing import Any

from ..runtime.decisions import Decision
from ..runtime.offers import Picking
from ..runtime.program import Action
from ..runtime.values import Choice, Point, Thing
from ..terminal import grids, table_tops
from .graph_layout import layout, links_of
from .sight import Detail, Seen, Sight, mark_of, worded

Json = dict[str, Any]


def card(sight: Sight, thing: Seen, detail: Detail = "notable") -> Json:
    """What is empty is left out."""
    shown = {
        "id": thing["id"],
        "label": thing["label"],
        "text": thing.get("description") if detail != "changed" else None,
        "facts": [[label, worded(value)] for label, value in sight.fields(thing, detail)],
        "piles": _piles(sight, thing, detail),
    }
    return {key: part for key, part in shown.items() if part or key == "label"} | {
        "owner": sight.owners[thing["id"]]
    }


def _piles(sight: Sight, holder: Seen | None, detail: Detail = "notable") -> list[Json]:
    """Each from the top down."""
    inner: Detail = "changed" if detail == "changed" else "notable"
    return [
        {
            "label": label,
            "cards": [card(sight, thing, inner) for thing in reversed(things) if "id" in thing],
            "unseen": sum("id" not in thing for thing in things),
        }
        for label, things in sight.zones(holder)
    ]


def close_up(sight: Sight, key: str) -> Json:
    thing = sight.seen[key]
    return card(sight, thing, "shown") | {"kind": sight.kind_label(thing), "place": sight.places[key]}


def _board(sight: Sight) -> Json | None:
    if (board := sight.view.get("board")) is None:
        return None
    places: list[Json] = [
        {key: part for key, part in place.items() if key != "links"}
        | {"mark": mark_of(place), "owner": sight.owners.get(place["id"])}
        for place in board["places"]
    ]
    if board["style"] == "grid":
        return dict(board, places=places, legend=list(grids.meanings(sight, board["places"])))
    if board["style"] == "table":
        return dict(board, places=places, legend=list(table_tops.meanings(sight, board["places"])))
    positions = layout(board)
    once = {place["id"]: place | {"at": positions[place["id"]]} for place in places}
    return dict(board, places=list(once.values()), links=links_of(board))


def _player(sight: Sight, player: Seen) -> Json:
    shown = card(sight, player)
    is_scored = any(label == "score" for label, _ in shown.get("facts", []))
    return shown | {"score": player["fields"]["score"] if is_scored else None}


def scene(sight: Sight) -> Json:
    view = sight.view
    loose = [card(sight, thing, "changed") for thing in view["things"] if sight.shows(thing)]
    return {
        "turn": {key: view.get(key) for key in ("active", "phases", "summary")} | {"states": sight.states()},
        "players": [_player(sight, player) for player in view["players"]],
        "piles": _piles(sight, None),
        "things": [it for it in loose if "facts" in it or "piles" in it or it["owner"] is not None],
        "effects": [card(sight, effect) for effect in view["effects"] if sight.shows(effect)],
        "board": _board(sight),
    }


def _is_square(sight: Sight, thing: Thing) -> bool:
    """The grid tells enough of its own squares."""
    places = sight.view.get("board", {}).get("places", [])
    return any(place["id"] == thing.key and "column" in place for place in places)


def _option(sight: Sight, option: Any, value: Any) -> Json:
    """An option that is, or belongs to, a thing that the seat does not see is only its label."""
    told: Json = {"label": str(option)}
    meaning = value.meaning if isinstance(value, Choice) else None
    is_action = isinstance(meaning, tuple) and isinstance(meaning[0], Action)
    thing = value.meaning[1] if is_action else option if isinstance(option, Thing) else None
    seen = sight.seen.get(thing.key) if thing else None
    if seen:
        told |= {"thing": seen["id"], "group": sight.places[seen["id"]] or sight.kind_label(seen)}
    if is_action:
        told["text"] = value.meaning[0].thing.origin.description if seen or not thing else ""
    elif thing:
        told["text"] = thing.origin.description
        if seen and thing.seat < 0 and not _is_square(sight, thing):
            told["facts"] = card(sight, seen).get("facts")
    elif isinstance(value, Point):
        told["point"] = [value.x / 1000, value.y / 1000]
    return {key: part for key, part in told.items() if part or key == "label"}


def question(sight: Sight, decision: Decision) -> Json:
    return {
        "prompt": decision.prompt,
        "options": [_option(sight, *pair) for pair in zip(decision.options, decision._values, strict=True)],
        "region": decision.region,
        "can_go_back": decision.can_go_back,
        "is_menu": isinstance(decision._step, Picking) and decision._step.choice is None,
    }
