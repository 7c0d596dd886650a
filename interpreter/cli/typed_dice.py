"""Dice from the command line."""

import click

from ..diagnostics import printable
from ..dice import Dice, parse_meant, times_or_explosion


def typed_dice(text: str) -> Dice:
    """A note goes to standard error, so that it spoils no JSON."""
    dice = parse_meant(text)
    if doubt := times_or_explosion(text):
        click.echo(printable("note: {}\n    hint: {}".format(*doubt)), err=True)
    return dice
