"""A rulebook as a `pyspiel` game. Needs the `openspiel` extra."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

from .diagnostics import ArbitreError
from .loading import load
from .playing import Book, Game, SetupError

try:
    import pyspiel  # type: ignore[import-not-found]
except ImportError as error:
    raise ImportError('This needs OpenSpiel. In arbitre\'s clone, run: pip install ".[openspiel]"') from error

DEFAULT_BOUNDS = {
    "actions": 1_000,
    "chance_outcomes": 10_000,
    "decisions": 100_000,
    "min_score": -10_000,
    "max_score": 10_000,
}
_LARGEST_BOUND = 10**8
RETURNS = ("scores", "zero_sum", "wins")


@dataclass
class _Variant:
    """A rulebook with its players and options, as OpenSpiel knows it by name."""

    name: str
    first: Game
    bounds: dict[str, int]
    returns: str

    def overstepped(self, bound: str, what: str) -> ArbitreError:
        return ArbitreError(
            f"{self.first.book.title} {what}, but its bound `{bound}` is {self.bounds[bound]:,}. "
            f"Set `bounds: {{{bound}: …}}` in rulebook.yaml."
        )

    @cached_property
    def start(self) -> _Position:
        return _Position(self, self.first, (), 0, _Recall(self.first, 0, ("",) * len(self.first.players)))


_variants: dict[str, _Variant] = {}


class _Recall(NamedTuple):
    """For each seat, a digest of all that it saw and chose at its decisions, up to this point of a game."""

    game: Game
    moves: int
    digests: tuple[str, ...]


def _observation(game: Game, seat: int) -> str:
    seen, decision = game.view(seat), game.decision
    if decision and decision.kind == "player" and decision.seat == seat:
        seen["question"] = {"prompt": decision.prompt, "options": list(map(str, decision.options))}
    return json.dumps(seen, ensure_ascii=False)


class _Position:
    """Never changes, so OpenSpiel's clones share it. It is pickled as the moves that lead to it."""

    def __init__(
        self, variant: _Variant, game: Game, moves: tuple[int, ...], decisions: int, recall: _Recall
    ) -> None:
        self.variant, self.game, self.moves, self._decisions = variant, game, moves, decisions
        self._recall = recall
        if decision := game.decision:
            bound = "chance_outcomes" if decision.kind == "chance" else "actions"
            if len(decision.options) > variant.bounds[bound]:
                raise variant.overstepped(bound, f"has {len(decision.options):,} options at once")
        if decisions > variant.bounds["decisions"]:
            raise variant.overstepped("decisions", f"has taken {decisions:,} decisions")

    def after(self, move: int) -> _Position:
        game = self.game.clone()
        is_players = game.decision is not None and game.decision.kind == "player"
        game.choose(move)
        return _Position(self.variant, game, (*self.moves, move), self._decisions + is_players, self._recall)

    @cached_property
    def labels(self) -> list[str]:
        """OpenSpiel wants them all different, so those that are not are numbered."""
        labels = list(map(str, self.game.decision.options)) if self.game.decision else []
        while len(counts := Counter(labels)) < len(labels):
            labels = [f"{it} #{index}" if counts[it] > 1 else it for index, it in enumerate(labels)]
        return labels

    @cached_property
    def text(self) -> str:
        return "\n".join([*[line["text"] for line in self.game.log(None)], f"Moves: {list(self.moves)}"])

    def recalled(self, seat: int) -> str:
        """The log leaves out what a seat merely looked at. Views are dear, so this catches up only on demand."""
        game, digests = self._recall.game.clone(), list(self._recall.digests)
        for move in self.moves[self._recall.moves :]:
            if (asked := game.decision) and asked.kind == "player" and asked.seat is not None:
                digests[asked.seat] = _digest(
                    f"{digests[asked.seat]} {_observation(game, asked.seat)} {move}"
                )
            game.choose(move)
        self._recall = _Recall(self.game, len(self.moves), tuple(digests))
        return digests[seat]

    def returns(self) -> list[float]:
        game, variant = self.game, self.variant
        if not game.over or variant.returns == "wins":
            return [float(seat in game.winners) for seat in range(len(game.players))]
        scores = game.scores
        if min(scores) < variant.bounds["min_score"]:
            raise variant.overstepped("min_score", f"ended with a score of {min(scores):,}")
        if max(scores) > variant.bounds["max_score"]:
            raise variant.overstepped("max_score", f"ended with a score of {max(scores):,}")
        if variant.returns == "zero_sum" and sum(scores) != 0:
            raise ArbitreError(f"{game.book.title} is not zero-sum: it ended with the scores {scores}.")
        return list(map(float, scores))

    def __deepcopy__(self, memo: dict[int, Any]) -> _Position:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.variant.name, self.moves)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _replayed(name: str, moves: tuple[int, ...]) -> _Position:
    position = _variants[name].start
    for move in moves:
        position = position.after(move)
    return position


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.position = game.variant.start

    def current_player(self) -> Any:
        decision = self.position.game.decision
        if decision is None:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if decision.kind == "chance" else decision.seat

    def _legal_actions(self, player: int) -> list[int]:
        decision = self.position.game.decision
        return list(range(len(decision.options) if decision else 0))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        decision = self.position.game.decision
        weights = (decision and decision.weights) or ()
        total = sum(weights)
        return [(index, weight / total) for index, weight in enumerate(weights)]

    def _apply_action(self, action: int) -> None:
        self.position = self.position.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        labels = self.position.labels
        return labels[action] if 0 <= action < len(labels) else f"#{action}"

    def is_terminal(self) -> bool:
        return self.position.game.over

    def returns(self) -> list[float]:
        return self.position.returns()

    def __str__(self) -> str:
        return self.position.text


class _Observer:
    tensor = None

    def __init__(self, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self.dict: dict[str, Any] = {}

    def set_from(self, state: _State, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: _State, player: int) -> str:
        position = state.position
        now = _observation(position.game, player)
        if not self._perfect_recall:
            return now
        past = [line["text"] for line in position.game.log(player)]
        return "\n".join([*past, f"Recall: {position.recalled(player)}", now])


class _Game(pyspiel.Game):  # type: ignore[misc]
    variant: _Variant

    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        variant, bounds = self.variant, self.variant.bounds
        lowest, highest = (0, 1) if variant.returns == "wins" else (bounds["min_score"], bounds["max_score"])
        info = pyspiel.GameInfo(
            num_distinct_actions=bounds["actions"],
            max_chance_outcomes=bounds["chance_outcomes"],
            num_players=len(variant.first.players),
            min_utility=lowest,
            max_utility=highest,
            utility_sum=0.0 if variant.returns == "zero_sum" else None,
            max_game_length=bounds["decisions"],
        )
        super().__init__(_game_type(variant), info, parameters or {})

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return max(self.variant.bounds["decisions"], DEFAULT_BOUNDS["decisions"])

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        # Asked for the default observer, OpenSpiel passes its parameters first.
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):
            return _Observer(perfect_recall=False)
        if not iig_obs_type.public_info or iig_obs_type.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise SetupError("A rulebook can only be observed as one seat sees it, public things included.")
        return _Observer(iig_obs_type.perfect_recall)


def _game_type(variant: _Variant) -> Any:
    types, players = pyspiel.GameType, len(variant.first.players)
    return types(
        short_name=variant.name,
        long_name=variant.first.book.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION,
        utility=types.Utility.ZERO_SUM if variant.returns == "zero_sum" else types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=players,
        min_num_players=players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
    )


def _checked_bounds(book: Book) -> dict[str, int]:
    bounds: dict[str, int] = DEFAULT_BOUNDS | book.rulebook.bounds
    for name in ("actions", "chance_outcomes", "decisions"):
        if not 1 <= bounds[name] <= _LARGEST_BOUND:
            raise SetupError(f"{book.title}: the bound `{name}` must be from 1 to {_LARGEST_BOUND:,}.")
    if bounds["min_score"] >= bounds["max_score"]:
        raise SetupError(f"{book.title}: the bound `min_score` must be less than `max_score`.")
    return bounds


def load_game(
    book: Book | str | PathLike[str],
    players: int | None = None,
    options: dict[str, Any] | None = None,
    returns: str = "scores",
) -> Any:
    """Registers the game with OpenSpiel, under a name that is the same in any process, and loads it."""
    if returns not in RETURNS:
        raise SetupError(f"`returns` is one of {', '.join(RETURNS)}, not {returns!r}.")
    book = book if isinstance(book, Book) else load(book)
    first = book.new_game(players, 0, options, chance="explicit")
    identity = f"{book.rulebook.text} {len(first.players)} {sorted(first.options.items())} {returns}"
    name = f"arbitre_{''.join(filter(str.isalnum, book.name))}_{_digest(identity)}"
    if name not in _variants:
        variant = _variants[name] = _Variant(name, first, _checked_bounds(book), returns)
        # A class, since OpenSpiel lets go of its maker after Python has ended, which a function does not survive.
        pyspiel.register_game(_game_type(variant), type(name, (_Game,), {"variant": variant}))
    return pyspiel.load_game(name)
