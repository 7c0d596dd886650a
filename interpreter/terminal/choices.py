"""A decision's options, numbered for the keyboard."""

from collections import Counter
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import RenderableType
from rich.padding import Padding

from ..presentation.options import options_of
from ..presentation.sight import Sight
from ..runtime.decisions import Decision
from . import scene
from .screen import Clipped, aligned, one_line, plain
from .targets import Targets
from .typed import Unclear, matches, normal, number_in, quoted

_MOST_DESCRIBED = 16
_MOST_IN_ONE_COLUMN = 8
_LONGEST_NOTE = 150
_MOST_SUGGESTED = 6


def _in_order(labels: list[str]) -> list[int]:
    """An option whose label is a number gets that number, so that `2` can never mean anything but 2."""
    places = {str(place + 1): place for place in range(len(labels))}
    pinned = {places[label]: index for index, label in reversed(list(enumerate(labels))) if label in places}
    taken = set(pinned.values())
    others = (index for index in range(len(labels)) if index not in taken)
    return [pinned[place] if place in pinned else next(others) for place in range(len(labels))]


class Choices:
    """A `place` is an option's number on the screen, less one. `indexes` gives its index in the decision."""

    def __init__(self, decision: Decision, sight: Sight) -> None:
        self._decision, self._sight = decision, sight
        self.indexes = _in_order([str(option) for option in decision.options])
        self.labels = [one_line(str(decision.options[index])) for index in self.indexes]
        options = options_of(decision, sight)
        self._options = [options[index] for index in self.indexes]
        self._things = [option.thing for option in self._options]
        wheres = [sight.places[thing["id"]] if thing else "" for thing in self._things]
        spread = Counter(label for label, _ in set(zip(self.labels, wheres, strict=True)))
        self._captions = [
            f"{label}, in {where}" if where and spread[label] > 1 else label
            for label, where in zip(self.labels, wheres, strict=True)
        ]

    def _note(self, place: int) -> str:
        thing = self._things[place]
        shown = scene.details(self._sight, thing) if thing else ""
        return one_line(self._options[place].description, _LONGEST_NOTE) or shown

    def targets(self) -> Targets:
        """The options that are on the board. One that the seat does not see is mere text, and so is not."""
        board = self._sight.view.get("board")
        if board is None:
            return Targets()
        keys = {place["id"] for place in board["places"]}
        things: dict[str, list[int]] = {}
        points = {}
        for number, option in enumerate(self._options, 1):
            if option.thing and option.thing["id"] in keys:
                things.setdefault(option.thing["id"], []).append(number)
            elif option.point:
                points[number] = option.point
        return (
            Targets(things, points, self._decision.region) if board["style"] == "table" else Targets(things)
        )

    def listed(self, lines: int | None = None) -> RenderableType:
        """With at most so many `lines` about each option."""
        if len(self.labels) > 2 and self.labels == [str(place + 1) for place in range(len(self.labels))]:
            return plain(f"  A number from 1 to {len(self.labels)}.", "cyan")
        digits = len(str(len(self.labels)))
        entries = [
            plain(f"{place + 1:>{digits}}. ", "cyan") + plain(caption, "default")
            for place, caption in enumerate(self._captions)
        ]
        # The board tells enough of a long list of its own places.
        most = _MOST_IN_ONE_COLUMN if lines and self.targets().things else _MOST_DESCRIBED
        if len(entries) <= most and any(notes := list(map(self._note, range(len(entries))))):
            return aligned(
                zip(entries, [Clipped(plain(note, "dim"), lines) for note in notes], strict=True), 48
            )
        if len(entries) <= _MOST_IN_ONE_COLUMN:
            return plain("\n").join(plain("  ") + entry for entry in entries)
        return Padding(Columns(entries, padding=(0, 3), column_first=True), (0, 0, 0, 2), expand=False)

    def is_label(self, line: str) -> bool:
        return normal(line) in map(normal, self.labels)

    def find(self, line: str) -> int:
        """The place of the option that `line` gives, by number, by label, or by a clear part of one."""
        count = len(self.labels)
        if (number := number_in(line)) is not None:
            if 1 <= number <= count:
                return number - 1
            if str(number) in self.labels:
                return self.labels.index(str(number))
            raise Unclear(f"There is no choice {number}. Type a number from 1 to {count}.")
        lines = [f"{place + 1}. {caption}" for place, caption in enumerate(self._captions)]
        found = [place for place, label in enumerate(self._captions) if label == one_line(line)]
        found = found or matches(line, self._captions)
        found = found or [place for place in range(count) if normal(lines[place]) == normal(line)]
        if not found:
            raise Unclear(f"{quoted(line)} is no choice here. Type a number from 1 to {count}, or `help`.")
        if not all(self._alike(found[0], place) for place in found[1:]):
            some = "; ".join(lines[place] for place in found[:_MOST_SUGGESTED])
            raise Unclear(
                f"{quoted(line)} could be {some}{'; …' * (len(found) > _MOST_SUGGESTED)}. Type its number."
            )
        return found[0]

    def _alike(self, one: int, other: int) -> bool:
        """Copies that nothing tells apart."""
        first, second = self._things[one], self._things[other]
        if self._captions[one] != self._captions[other] or not first or not second:
            return False
        return {**first, "id": first["id"].partition("#")[0]} == {
            **second,
            "id": second["id"].partition("#")[0],
        }

    def in_full(self, place: int) -> Iterator[RenderableType]:
        thing, description = self._things[place], self._options[place].description
        if description or not thing:
            yield plain(self._captions[place], "bold")
            yield plain(f"  {description or 'There is no more to tell about it.'}")
        if thing:
            yield from scene.in_full(self._sight, thing)
