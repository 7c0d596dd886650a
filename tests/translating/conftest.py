import pytest
from babel.messages.pofile import read_po, write_po


@pytest.fixture
def translated(command):
    """Runs `translate`, fills in each text for which `fill` gives something, and gives the catalogue."""

    def translate(folder, fill=lambda text: None, locale="fr"):
        result = command("translate", folder, "--to", locale)
        assert result.exit_code == 0, result.output
        path = folder / "translations" / f"{locale}.po"
        with path.open("rb") as stream:
            catalog = read_po(stream, abort_invalid=True)
        if filled := [(it, text) for it in catalog if it.id and (text := fill(it.id))]:
            for message, text in filled:
                message.string = text
            with path.open("wb") as stream:
                write_po(stream, catalog)
        return catalog

    return translate
