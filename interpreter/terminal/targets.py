"""The options of a question that have a place on the board."""

from dataclasses import dataclass, field

from ..wording import Voice

OPTION_STYLE = "bold cyan reverse"


@dataclass(frozen=True)
class Targets:
    things: dict[str, list[int]] = field(default_factory=dict)
    """The numbers of options, by the id of a thing."""
    points: dict[int, tuple[float, float]] = field(default_factory=dict)
    region: dict[str, float] | None = None
    whole_board: bool = False
    """Whether to do without a close-up of the region."""

    def __bool__(self) -> bool:
        return bool(self.things or self.points or self.region)

    def tag(self, key: str) -> str:
        """`[3]`, `[3,4]`, or nothing if the thing is no option."""
        numbers = [str(number) for number in self.things.get(key, [])]
        return f"[{','.join(numbers[:2])}{'…' * (len(numbers) > 2)}]" if numbers else ""

    def legend(self, voice: Voice) -> list[tuple[str, str]]:
        return [("[n]", voice.say("choice n"))] if self.things or self.points else []
