"""The `arbitre` command."""

import io
import sys
from typing import Any

import click

from ..diagnostics import ArbitreError, printable
from ..memory import collect_seldom
from . import check, importing, listing, lsp, new, odds, play, replay, serve, simulate, tables


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ArbitreError as error:
            click.echo(printable(str(error)), err=True)
            ctx.exit(1)


@click.group(cls=_Commands)
@click.version_option(package_name="arbitre")
def main() -> None:
    """Check, test and play tabletop rulebooks.

    BOOK is a rulebook's folder, a compiled file, or a name from `arbitre list`.
    """
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show a sign gets a `?`, not a crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


for _command in (
    *(check.check, check.compile_, check.test, listing.list_, listing.todo, listing.schema),
    play.play,
    serve.serve,
    *(new.new, lsp.lsp),
    *(simulate.simulate, simulate.compare),
    *(replay.replay, odds.odds, tables.tables, tables.roll, importing.import_),
):
    main.add_command(_command)
