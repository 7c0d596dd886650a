from functools import cache
from textwrap import dedent

import arbitre
import pytest
from arbitre.cli import main
from arbitre.memory import collect_seldom
from click.testing import CliRunner

collect_seldom()


@pytest.fixture(scope="session")
def loaded():
    """Loads a rulebook once for all the tests of a process."""
    return cache(arbitre.load)


@pytest.fixture
def write_book(tmp_path):
    """Writes a rulebook from its rules, further manifest lines, and other files (`cards_csv=…`)."""

    def write(rules="", manifest="", name="book", **files):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        contents = {"rulebook.yaml": f"name: {name}\n{dedent(manifest)}", "game.rules": rules}
        contents |= {".".join(key.rsplit("_", 1)): content for key, content in files.items()}
        for file, content in contents.items():
            (folder / file).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return folder

    return write


@pytest.fixture
def book_of(write_book):
    return lambda *given, **named: arbitre.load(write_book(*given, **named))


@pytest.fixture
def faults_of(write_book):
    def faults(*given, **named):
        try:
            return arbitre.load(write_book(*given, **named)).warnings
        except arbitre.RulebookError as error:
            return error.diagnostics

    return faults


@pytest.fixture
def command():
    """Runs `arbitre`. An exception that would show a traceback fails the test."""
    return lambda *words, **named: CliRunner().invoke(
        main, list(map(str, words)), catch_exceptions=False, **named
    )
