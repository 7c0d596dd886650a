"""What is said when a game starts and when it ends."""

from ..playing import Game
from ..presentation.pages import pages_of
from ..wording import Voice
from .screen import Screen
from .seats import HUMAN


def welcome(screen: Screen, game: Game, seats: list[str], voice: Voice) -> None:
    players = [
        voice.say("{player} (human)", player=player)
        if seat == HUMAN
        else voice.say("{player} ({bot})", player=player, bot=seat)
        for player, seat in zip(map(voice.label, game.players), seats, strict=True)
    ]
    hint = ""
    if HUMAN in seats and pages_of(voice):
        hint = voice.say("Type `help` for the commands, and `help rules` for the rules.")
    elif HUMAN in seats:
        hint = voice.say("Type `help` for the commands.")
    screen.say(voice.text(game.book.title), "bold")
    screen.say(f"{', '.join(players)}. {hint}".rstrip(), "dim")
    if tip := game.book.rulebook.display.tip:
        screen.say(voice.text(tip).strip(), "green")


def result(screen: Screen, game: Game, voice: Voice) -> None:
    winners = [voice.label(game.players[seat]) for seat in game.winners]
    won = voice.count(
        "{winners} wins.", "{winners} share the win.", len(winners), winners=voice.listed(winners)
    )
    screen.say("\n" + (won if winners else voice.say("It is a draw.")), "bold green")
    # The seed would give away every shuffle, so it is told only now.
    screen.say(voice.say("The seed was {seed}.", seed=game.seed), "dim")
