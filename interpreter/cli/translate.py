"""`translate`."""

from pathlib import Path

import click

from ..diagnostics import printable
from ..wording.catalogues import standard_locale
from .shared import plural, say


@click.command()
@click.argument("book")
@click.option("--to", "language", required=True, metavar="LANG", help="A language code, such as fr or pt_BR.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write or update this file, instead of the rulebook's translations/LANG.po.",
)
def translate(book: str, language: str, output: Path | None) -> None:
    """Write or update the catalogue of all the texts that players read, for a translator to fill in."""
    from .. import translating

    if (locale := standard_locale(language)) is None:
        message = f"`{language}` is not a language code, such as fr or pt_BR."
        raise click.BadParameter(printable(message), param_hint="--to")
    done = translating.translate(book, locale, output)
    counts = {
        "translated": done.translated,
        "to review (marked fuzzy)": done.fuzzy,
        "to translate": done.texts - done.translated - done.fuzzy,
    }
    told = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    say(f"Wrote {done.path}, with {plural(done.texts, 'text')}{f': {told}' if told else ''}.")
    if done.inherited:
        say(f"Its base already translates {plural(done.inherited, 'other text')}.")
    if done.obsolete:
        say(f"At its end, it keeps {plural(done.obsolete, 'translation')} that the rulebook no longer needs.")
