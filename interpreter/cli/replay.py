"""`replay`."""

import click

from ..playing import Book, saves
from ..trials import save_to_example
from ..trials.traced_log import traced_log
from .shared import (
    format_option,
    loaded,
    plural,
    print_json,
    say,
)


@click.command()
@click.argument("file")
@click.option("--with", "book", metavar="BOOK", help="Replay against these rules, not those in the save.")
@click.option(
    "--seat", type=click.IntRange(0), help="Tell the game as this seat saw it.  [default: an onlooker]"
)
@click.option("--trace", is_flag=True, help="Also show each rule and hook that ran. This tells every secret.")
@click.option("--as-example", is_flag=True, help="Print the game as an example, to be kept as a test.")
@format_option
def replay(file: str, book: str | None, seat: int | None, trace: bool, as_example: bool, output: str) -> None:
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
        for line in traced_log(game) if trace else [line["text"] for line in game.log(seat)]:
            say(line)
        say(
            f"\n{'The game is over' if game.over else 'The game is not over'}, after {plural(decisions, 'decision')}."
        )
        for player, score in zip(game.players, game.scores, strict=True):
            say(f"  {player}: {score}{' (wins)' * (player.seat in game.winners)}")
    if game.error:
        raise game.error
