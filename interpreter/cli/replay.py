"""`replay`."""

import click

from ..playing import Book, Game, RuleError, saves
from ..presentation.sight import Sight
from ..presentation.story import story, voice_of
from ..trials import save_to_example
from ..trials.traced_log import traced_log
from ..wording import Voice
from .locales import known_locale, locale_option
from .shared import format_option, loaded, print_json, say


def _standings(game: Game, seat: int | None, locale: str | None) -> list[str]:
    try:
        return Sight(game, seat, locale).standings
    except RuleError:
        # A faulty summary or board is no reason to withhold the result.
        return list(map(str, game.scores))


def _say_result(game: Game, standings: list[str], decisions: int, voice: Voice) -> None:
    say()
    if game.over:
        say(
            voice.count(
                "The game is over, after {count} decision.",
                "The game is over, after {count} decisions.",
                decisions,
            )
        )
    else:
        say(
            voice.count(
                "The game is not over, after {count} decision.",
                "The game is not over, after {count} decisions.",
                decisions,
            )
        )
    for seat, (name, standing) in enumerate(zip(map(voice.label, game.players), standings, strict=True)):
        line = voice.say("{key}: {value}", key=name, value=standing) if standing else name
        say("  " + (voice.say("{standing} (wins)", standing=line) if seat in game.winners else line))


@click.command()
@click.argument("file")
@click.option("--with", "book", metavar="BOOK", help="Replay against these rules, not those in the save.")
@click.option(
    "--seat", type=click.IntRange(0), help="Tell the game as this seat saw it.  [default: an onlooker]"
)
@click.option("--details", is_flag=True, help="Also tell the set-up, shuffles and other details.")
@locale_option
@click.option("--trace", is_flag=True, help="Also show each rule and hook that ran. This tells every secret.")
@click.option("--as-example", is_flag=True, help="Print the game as an example, to be kept as a test.")
@format_option
def replay(
    file: str,
    book: str | None,
    seat: int | None,
    details: bool,
    locale: str | None,
    trace: bool,
    as_example: bool,
    output: str,
) -> None:
    """Play a saved game again, and say how it stands."""
    save = saves.read_save(file)
    rulebook = Book(loaded(book, output).rulebook if book else save["rulebook"], book or file, traced=trace)
    if as_example:
        click.echo(save_to_example.as_example(save, rulebook, file).encode(errors="replace"), nl=False)
        return
    game = saves.replay(save, file, rulebook)
    decisions = sum(step["kind"] == "player" and "single" not in step for step in game.journal)
    if output == "json":
        print_json(
            {"over": game.over, "decisions": decisions, "scores": game.scores, "winners": game.winners}
        )
    else:
        locale = known_locale(rulebook, locale)
        if trace:
            seat, lines = None, list(traced_log(game))
        else:
            lines = [entry["text"] for entry in story(game, seat, locale) if details or not entry["detail"]]
        for line in lines:
            say(line)
        _say_result(game, _standings(game, seat, locale), decisions, voice_of(game, seat, locale))
    if game.error:
        raise game.error
