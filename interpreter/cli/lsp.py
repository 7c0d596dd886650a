"""`lsp`."""

import sys
from importlib.util import find_spec

import click

from ..diagnostics import ArbitreError


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)  # Some editors add it.
def lsp() -> None:
    """Serve an editor with the Language Server Protocol, over standard input and output."""
    if find_spec("pygls") is None:
        raise ArbitreError(
            "The language server needs the extra `editor`, which is not installed. "
            'In arbitre\'s clone, run: pip install ".[editor]"'
        )
    from ..editor.server import server

    server.start_io()
    sys.exit(server.exit_status)
