import json
from pathlib import Path
from textwrap import dedent

import pytest
from arbitre.cli import main
from arbitre.terminal import save_file
from click.testing import CliRunner


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(save_file, "rescue_folder", lambda: tmp_path / "rescued")
    monkeypatch.setenv("COLUMNS", "120")
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def play():
    """Runs `arbitre play ARGUMENTS`, types the lines, and checks the exit status."""

    def run(arguments, *lines, status=0):
        typed = b"".join((line if isinstance(line, bytes) else line.encode()) + b"\n" for line in lines)
        result = CliRunner().invoke(main, ["play", *arguments.split()], input=typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def book():
    """Writes a rulebook in the folder `b`."""

    def write(rules, manifest=""):
        Path("b").mkdir(exist_ok=True)
        Path("b/rulebook.yaml").write_text(f"name: b\n{manifest}\n", encoding="utf-8")
        Path("b/game.rules").write_text(dedent(rules), encoding="utf-8")

    return write


@pytest.fixture
def answers():
    """The answers in a save."""

    def read(path="g.json"):
        steps = json.loads(Path(path).read_bytes())["steps"]
        return [step["answer"] for step in steps if "single" not in step]

    return read
