"""The `--locale` option."""

import click

from ..diagnostics import printable
from ..playing import Book
from ..wording.catalogues import engine_locales, language_of

locale_option = click.option(
    "--locale", metavar="LANG", help="The players' language, such as `fr`.  [default: the rulebook's]"
)


def known_locale(book: Book, locale: str | None) -> str | None:
    """A language that neither arbitre nor the rulebook speaks gives way to the rulebook's own."""
    if not locale:
        return None
    display, locale = book.rulebook.display, locale.partition(".")[0]  # As in `fr_FR.UTF-8`.
    known = sorted({*map(language_of, [*engine_locales(), display.locale, *display.translations])})
    if language_of(locale) in known:
        return locale
    remark = (
        f"There is no `{locale}` text, so `{display.locale}` is used. The languages are: {', '.join(known)}."
    )
    click.echo(printable(remark), err=True)
    return None
