"""A board of linked places: a map where one can be read, or else a list."""

from collections import Counter
from itertools import accumulate
from math import ceil, sqrt
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.console import RenderableType

from ..presentation.graph_layout import Link, layout, links_of
from ..presentation.sight import Sight, mark_of
from ..presentation.wording import tally
from ..wording import Voice
from .canvas import INDENT, Canvas, cut, legend
from .graph_slots import Slot, slotted
from .routes import CROSSING, Block, Cell, routes
from .screen import aligned, plain
from .targets import OPTION_STYLE, Targets

Place = dict[str, Any]

_NARROWEST_NAME, _WIDEST_NAME, _GAP = 10, 20, 3
_SLOTS_PER_PLACE = 1.25
_MOST_ROWS, _MOST_LINKS_PER_PLACE, _MOST_CROSSINGS_PER_LINK = 13, 2.5, 0.4
_MOST_MARK_LINES = 2
_SHAPES_TRIED = 3
_MOST_LISTED, _MOST_NEIGHBOURS = 24, 12


def _names(places: list[Place], widths: list[int]) -> list[str]:
    """Names that would be cut to the same keep their ends too."""
    labels = [cut(place["label"], 200) or "?" for place in places]
    alike = Counter(cut(label, min(widths)) for label in set(labels))
    names = []
    for label, width in zip(labels, widths, strict=True):
        end = ""
        if cell_len(label) > width and alike[cut(label, min(widths))] > 1:
            end = cut(label[::-1], width // 2)[::-1].lstrip("…")
        names.append(cut(label, width - cell_len(end)) + end)
    return names


def _beneath(tag: str, mark: str, width: int) -> list[str]:
    """The lines under a name. A mark breaks at its commas."""
    lines = [tag] if tag else []
    for piece in cut(mark, 200).split(", ") if mark else []:
        joined = f"{lines[-1]}{' ' if lines[-1] == tag else ', '}{piece}" if lines else ""
        if joined and (cell_len(joined) <= width or len(lines) - (lines[0] == tag) == _MOST_MARK_LINES):
            lines[-1] = joined
        else:
            lines.append(piece)
    return [cut(line, width) for line in lines if line]


class _Sketch(NamedTuple):
    """A map before it is coloured."""

    slots: tuple[Slot, ...]
    columns: int
    texts: list[list[str]]
    blocks: tuple[Block, ...]
    signs: dict[Cell, str]

    @property
    def crossings(self) -> int:
        return list(self.signs.values()).count(CROSSING)

    @property
    def clutter(self) -> float:
        """Each crossing and each corner is as hard on the eye as so many more rows."""
        corners = sum(sign not in "─│" for sign in self.signs.values())
        return 1.5 * self.crossings + 0.3 * corners + max(y for _, y in self.signs)


def _sketch(
    places: list[Place],
    links: tuple[Link, ...],
    slots: tuple[Slot, ...],
    columns: int,
    room: int,
    targets: Targets,
) -> _Sketch | None:
    pitch = min(room // columns, _WIDEST_NAME + _GAP)
    # A name may run on into an empty slot.
    widths = [
        min(_WIDEST_NAME, pitch * (1 if (column + 1, row) in slots or column + 1 == columns else 2) - _GAP)
        for column, row in slots
    ]
    texts = [
        [name, *_beneath(targets.tag(place["id"]), mark_of(place), most)]
        for name, place, most in zip(_names(places, widths), places, widths, strict=True)
    ]
    heights = [
        max([len(lines) for lines, slot in zip(texts, slots, strict=True) if slot[1] == row], default=0)
        for row in range(max(row for _, row in slots) + 1)
    ]
    sketches = []
    for gap in (1, 2, 3):
        tops = list(accumulate([height and height + gap for height in heights], initial=1))
        blocks = tuple(
            (1 + column * pitch, tops[row], tuple(map(cell_len, lines)))
            for (column, row), lines in zip(slots, texts, strict=True)
        )
        if signs := routes(blocks, links, columns * pitch, tops[-1]):
            sketches.append(_Sketch(slots, columns, texts, blocks, signs))
        if sketches and (gap > 1 or sketches[0].crossings == 0):
            break
    readable = [sketch for sketch in sketches if sketch.crossings <= len(links) * _MOST_CROSSINGS_PER_LINK]
    return min(readable, key=lambda sketch: sketch.clutter, default=None)


def _bare_sketch(places: list[Place], links: tuple[Link, ...], room: int) -> _Sketch | None:
    """The shape is chosen without marks or options, so that places stay where they are from turn to turn."""
    bare = [{**place, "mark": ""} for place in places]
    points, wanted = tuple(layout({"places": places}).values()), len(places) * _SLOTS_PER_PLACE
    widest = min(ceil(sqrt(wanted * 1.3)), room // (_NARROWEST_NAME + _GAP))
    sketches = [
        _sketch(bare, links, slotted(points, links, columns, rows), columns, room, Targets())
        for columns in range(widest, max(1, widest - _SHAPES_TRIED), -1)
        if (rows := ceil(wanted / columns)) <= _MOST_ROWS
    ]
    return min(filter(None, sketches), key=lambda sketch: sketch.clutter, default=None)


def _map(
    places: list[Place], links: tuple[Link, ...], targets: Targets, width: int, voice: Voice
) -> list[RenderableType]:
    room = width - len(INDENT)
    bare = _bare_sketch(places, links, room)
    sketch = bare and _sketch(places, links, bare.slots, bare.columns, room, targets)
    if not sketch:
        return []
    _, _, texts, blocks, signs = sketch
    used = [y for _, y in signs] + [y for _, top, widths in blocks for y in (top, top + len(widths) - 1)]
    canvas = Canvas(room, max(used) - min(used) + 1)
    for (x, y), sign in signs.items():
        canvas.write(x, y - min(used), sign, "dim")
    for (left, top, _), lines, place in zip(blocks, texts, places, strict=True):
        tag, top = targets.tag(place["id"]), top - min(used)
        canvas.write(left, top, lines[0], "bold cyan" if tag else "bold")
        for y, line in enumerate(lines[1:], top + 1):
            number = tag if y == top + 1 and line.startswith(tag) else ""
            canvas.write(left, y, number, OPTION_STYLE)
            canvas.write(left + len(number), y, line[len(number) :], "yellow")
    entries = [
        *targets.legend(voice),
        ("─", voice.say("a link")),
        *[(CROSSING, voice.say("two links that cross"))] * bool(sketch.crossings),
    ]
    return [canvas.text(), *legend(entries, width)]


def _list(places: list[Place], targets: Targets, voice: Voice) -> list[RenderableType]:
    """Of many places, only the options and those with a mark."""
    labels = {place["id"]: place["label"] for place in places}
    listed = [place for place in places if place["links"] or mark_of(place) or targets.tag(place["id"])]
    if len(listed) > _MOST_LISTED:
        listed = [place for place in listed if mark_of(place) or targets.tag(place["id"])]
        listed.sort(key=lambda place: not targets.tag(place["id"]))
    rows = []
    for place in listed[:_MOST_LISTED]:
        tag, mark = targets.tag(place["id"]), mark_of(place)
        links = tally([labels[key] for key in place["links"]], _MOST_NEIGHBOURS, voice)
        name = plain(tag, OPTION_STYLE) + plain(" " * bool(tag) + place["label"], "not reverse")
        rows.append(
            (
                name,
                plain(
                    " · ".join(filter(None, [mark, links and voice.say("next to {places}", places=links)]))
                ),
            )
        )
    rest = INDENT + voice.count(
        "… and {count} more place: `look NAME` shows it.",
        "… and {count} more places: `look NAME` shows one.",
        len(places) - len(rows),
    )
    return [aligned(rows)] * bool(rows) + [plain(rest, "dim")] * (len(rows) < len(places))


def graph(sight: Sight, targets: Targets, width: int) -> list[RenderableType]:
    places = list(sight.nodes.values())
    links = links_of({"places": places})
    arrows = {(place["id"], other) for place in places for other in place["links"]}
    # A line has no direction, so it would pass a one-way link off as a road.
    is_two_way = all((other, one) in arrows for one, other in arrows)
    if links and is_two_way and len(places) / 2 <= len(links) <= len(places) * _MOST_LINKS_PER_PLACE:
        return _map(places, links, targets, width, sight.voice) or _list(places, targets, sight.voice)
    return _list(places, targets, sight.voice)
