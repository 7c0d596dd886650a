"""A bot in the course of its learning, on either engine: it plays a round's games, and then takes them in."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from .. import native
from .courses import Course, Fixture, Summary, Terms
from .episodes import Briefing, Lesson, play_episode
from .features import Yardsticks
from .learnt import Learnt
from .native_lexicon import learning_table
from .network import Head
from .optimiser import add_up, move

if TYPE_CHECKING:
    import arbitre_native

Sharing = Callable[[Briefing, Sequence[Fixture]], list[Lesson]]
"""Has a round's games played by workers."""


def _copy(learnt: Learnt) -> Learnt:
    return replace(learnt, heads={name: head.copy() for name, head in learnt.heads.items()})


def _learnt(usual: tuple[float, float], heads: Any) -> Learnt:
    return Learnt(usual=Yardsticks(*usual), heads={name: Head(*rows) for name, rows in heads.items()})


def lessons_of(course: Course, briefing: Briefing, games: Sequence[Fixture]) -> list[Lesson]:
    """What a worker does, on the engine that it has."""
    if (library := native.library(course.engine)) is None or (table := learning_table(course)) is None:
        return [play_episode(course, briefing, *game) for game in games]
    pupil = library.Pupil(briefing.learnt.usual, briefing.learnt.heads)
    pupil.remember_self((briefing.earlier.usual, briefing.earlier.heads))
    lessons = []
    for game, summary in zip(games, pupil.play(table, briefing.terms._replace(rank=1), games), strict=True):
        slopes = {
            name: Head(dict(figures), dict(traits)) for name, figures, traits in pupil.hand_over(game[0])
        }
        lessons.append(
            Lesson(Summary(*summary), slopes) if summary else play_episode(course, briefing, *game)
        )
    return lessons


class Pupil:
    def __init__(self, course: Course, start: Learnt, sharing: Sharing | None = None) -> None:
        self._sharing = sharing or partial(lessons_of, replace(course, engine=native.PYTHON))
        self._learnt, self._selves = _copy(start), [Learnt()]
        self._slopes: dict[str, Head] = {}
        self._records: dict[str, Head] = {}

    def play(self, terms: Terms, games: list[Fixture]) -> list[Summary | str]:
        """For a game that ends in a rule error, it gives the message."""
        lessons = self._sharing(Briefing(self._learnt, self._selves[terms.rank], terms), games)
        for lesson in lessons:
            for name, slopes in lesson.slopes.items():
                add_up(self._slopes.setdefault(name, Head({}, {})), slopes)
        return [lesson.outcome for lesson in lessons]

    def take_in(self, paces: tuple[float, float], usual: Yardsticks) -> None:
        for name, slopes in self._slopes.items():
            head, records = (it.setdefault(name, Head({}, {})) for it in (self._learnt.heads, self._records))
            move(name, head, slopes, records, paces)
        self._slopes, self._learnt.usual = {}, usual

    def remember_self(self) -> None:
        self._selves.append(_copy(self._learnt))

    def learnt(self) -> Learnt:
        return self._learnt


class NativePupil:
    """The weights stay in the native engine until the end. `threads` share the games out, so many each."""

    def __init__(
        self, course: Course, own: "arbitre_native.Pupil", threads: tuple[ThreadPoolExecutor, int] | None
    ) -> None:
        self._course, self._own, self._threads = course, own, threads
        self.take_in, self.remember_self = own.take_in, own.remember_self

    def _play_share(self, terms: Terms, games: list[Fixture]) -> list[Any]:
        table = learning_table(self._course)
        return self._own.play(table, terms, games) if table else [None] * len(games)

    def play(self, terms: Terms, games: list[Fixture]) -> list[Summary | str]:
        if self._threads:
            pool, size = self._threads
            shares = [games[start : start + size] for start in range(0, len(games), size)]
            played = [it for share in pool.map(partial(self._play_share, terms), shares) for it in share]
        else:
            played = self._play_share(terms, games)
        if all(played):
            return [Summary(*it) for it in played]
        briefing = Briefing(self.learnt(), _learnt(*self._own.weights(terms.rank)), terms)
        return [
            Summary(*summary) if summary else self._play_in_python(briefing, game)
            for game, summary in zip(games, played, strict=True)
        ]

    def _play_in_python(self, briefing: Briefing, game: Fixture) -> Summary | str:
        lesson = play_episode(self._course, briefing, *game)
        slopes = [(name, [*it.figures.items()], [*it.traits.items()]) for name, it in lesson.slopes.items()]
        self._own.add(game[0], slopes)
        return lesson.outcome

    def learnt(self) -> Learnt:
        return _learnt(*self._own.weights())
