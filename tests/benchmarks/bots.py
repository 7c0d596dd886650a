"""How strong the bots are: `python tests/benchmarks/bots.py [GAME or BOT...] [--harbour FOLDER]`.

Game n has the seed n, and the bot sits at seat n modulo the number of players. `learnt` is the plain seat, which
learns on first use: its seconds mean something only with an empty cache. It all wants the native engine. FOLDER holds
`harbour`, a deck-builder that is not bundled. Exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import arbitre
from arbitre.bots import learnt_seats, make_bot
from arbitre.playtesting import Plan
from arbitre.playtesting.games import outcomes

MONEY = """\
strategy money "Money":
    prefer none in action_phase
    prefer none in buy_phase if player.coins < 3
    prefer buy(island)
    prefer buy(guinea)
    prefer buy(shilling)
    prefer none in buy_phase
    prefer it to "Discard down to 3" ranked by -it.coins
"""


class Case(NamedTuple):
    name: str
    bot: str
    games: int
    players: int = 2
    options: dict | None = None
    least_wins: int = 0
    most_losses: int | None = None
    rival: str = "random"
    least_share: float = 0.0
    """Of the games that have a winner."""


CASES = [
    Case("tictactoe", "mcts:1000", 200, most_losses=1),
    Case("connect_four", "mcts:30", 100, least_wins=80),
    Case("starter", "mcts:30", 100, least_wins=80),
    Case("guild", "mcts:8", 40),
    Case("atoll", "mcts:8", 20),
    Case("xiii", "mcts:8", 100, least_wins=80),
    Case("kuhn", "mcts:20", 200),
    Case("leduc", "mcts:20", 100),
    Case("complots", "mcts:8", 40),
    Case("baston", "mcts:8", 10, options={"tours_max": 20}),
    Case("simulacres", "sonneur", 200, players=1, least_wins=196),
    Case("simulacres", "sonneur", 200, least_wins=196),
    Case("transport", "convoyeur", 200, least_wins=196),
    Case("complots", "intrigant", 200, least_wins=170),
    Case("starter", "careful", 200),
    Case("guild", "climber", 200),
    Case("atoll", "builder", 40),
    Case("harbour", "learnt", 1000, options={"piles": 20}, rival="money", least_wins=700),
    Case("starter", "learnt", 400, rival="mcts:30", least_wins=240),
    Case("xiii", "learnt", 60, rival="mcts:30", least_wins=36),
    *[
        Case(name, "learnt", 1000, least_share=0.85)
        for name in ("tictactoe", "connect_four", "guild", "atoll", "complots")
    ],
    Case("alkemy", "learnt", 400, least_share=0.85),
    Case("complots_scenario", "learnt", 400, players=4, least_share=0.85),
    Case("baston", "learnt", 100, least_share=0.85),
    Case("baston_club", "learnt", 100, least_share=0.85),
    Case("simulacres", "learnt", 400, players=1, least_wins=200),
    Case("transport", "learnt", 400, least_wins=200),
    *[
        Case(name, f"{search}+learnt", games, rival=rival, least_share=0.5 if rival == search else 0.0)
        for name, search, games in (
            ("connect_four", "mcts:100", 400),
            ("starter", "mcts:30", 300),
            ("guild", "mcts:8", 60),
            ("xiii", "mcts:8", 40),
        )
        for rival in (search, "learnt")
    ],
]
TIMED_ANSWERS = 6


def results(book, case):
    """Each game's outcome for the bot, and its lead over the best other score. Winning with everyone is a draw."""
    for seat in range(case.players):
        seats = [case.bot if other == seat else case.rival for other in range(case.players)]
        for game in outcomes(Plan(book, seats, case.options or {}), 0, range(seat, case.games, case.players)):
            assert game.status == "finished", game.fault
            others = [score for other, score in enumerate(game.scores) if other != seat]
            is_drawn = not game.winners or len(game.winners) == case.players > 1
            outcome = "drawn" if is_drawn else "won" if seat in game.winners else "lost"
            yield outcome, game.scores[seat] - max(others, default=0)


def default_seconds(book, case):
    """What plain `mcts` takes for an answer, at points spread over the first half of a random game."""
    game, idle, positions = book.new_game(case.players, 0, case.options), make_bot("random", 0, 0), []
    while not game.over:
        positions.append(game.clone())
        game.choose(idle(game, game.decision))
    started = time.process_time()
    for step in range(TIMED_ANSWERS):
        position = positions[len(positions) * step // (2 * TIMED_ANSWERS)]
        make_bot("mcts", step, 0)(position, position.decision)
    return (time.process_time() - started) / TIMED_ANSWERS


def with_money(folder):
    with tempfile.TemporaryDirectory() as overlay:
        Path(overlay, "rulebook.yaml").write_text(f"name: harbour_money\nextends: {folder.resolve()}\n")
        Path(overlay, "money.rules").write_text(MONEY)
        return arbitre.load(overlay)


def run(case, book):
    started, remark = time.process_time(), ""
    if "learnt" in case.bot:
        _, learnt = learnt_seats.found("", book, case.players, case.options or {})
        remark = f"; learnt from {learnt.games:,} games in {time.process_time() - started:.0f} s"
    elif case.bot.startswith("mcts"):
        remark = f"; default answer {default_seconds(book, case):.2f} s"
    ends, leads = zip(*results(book, case), strict=True)
    won, drawn, lost = map(Counter(ends).__getitem__, ("won", "drawn", "lost"))
    met = won >= max(case.least_wins, case.least_share * (won + lost))
    met &= case.most_losses is None or lost <= case.most_losses
    print(
        f"{case.name} {case.options or ''} {case.bot} against {case.rival}, {case.games} games: won {won}, "
        f"drawn {drawn}, lost {lost}, mean lead {sum(leads) / case.games:+.1f}{remark}{'' if met else '  MISSED'}",
        flush=True,
    )
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", help="Only these games, and only these bots.")
    parser.add_argument("--harbour", type=Path)
    given, verdicts = parser.parse_args(), []
    games, bots = ({*given.names} & {getattr(it, key) for it in CASES} for key in ("name", "bot"))
    for case in CASES:
        if case.name in (games or [case.name]) and case.bot in (bots or [case.bot]):
            if case.name != "harbour":
                verdicts.append(run(case, arbitre.load(case.name)))
            elif given.harbour:
                verdicts.append(run(case, with_money(given.harbour)))
    sys.exit(not all(verdicts))
