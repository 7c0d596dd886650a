"""The workflow and the commit hook that `new` writes, run against this checkout as a Git repository."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent.parent
GIT = "git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false"


def run(line, folder, programs=Path(sys.executable).parent, **variables):
    environment = {key: text for key, text in os.environ.items() if not key.startswith(("GIT", "PYTHONPATH"))}
    environment |= {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", **variables}
    return subprocess.run(
        line,
        shell=True,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def must(*given, **named):
    result = run(*given, **named)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    for name in ("grammar", "interpreter", "rulebooks", "schemas"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    must(f"git init -q && git add . && {GIT} commit -qm First && {GIT} tag -m First v1", folder)
    return folder


@pytest.fixture
def book(command, source, tmp_path):
    assert command("new", tmp_path / "book", "--source", f"git+{source.as_uri()}@v1").exit_code == 0
    return tmp_path / "book"


def test_the_workflow_passes_in_a_fresh_environment_then_fails_on_a_typo(book, source, tmp_path):
    venv.create(tmp_path / "fresh")
    programs = tmp_path / "fresh" / ("Scripts" if os.name == "nt" else "bin")
    steps = yaml.safe_load((book / ".github/workflows/rules.yml").read_text())["jobs"]["check"]["steps"]
    install, check, test = (step["run"] for step in steps if "run" in step)
    # The environment is empty: lending it pip is quicker than installing pip.
    lent = tmp_path / "lent"
    shutil.copytree(Path(pytest.importorskip("pip").__file__).parent, lent / "pip")
    must(
        install, book, programs, PYTHONPATH=str(lent), PIP_COMPILE="false", PIP_DISABLE_PIP_VERSION_CHECK="1"
    )
    assert shutil.which("arbitre", path=programs)
    assert "no faults" in must(check, book, programs)
    assert "3 passed" in must(test, book, programs)

    rules = (book / "game.rules").read_text()
    line = rules[: rules.index("c.points")].count("\n") + 1
    (book / "game.rules").write_text(rules.replace("c.points", "c.pionts"))
    failed = run(check, book, programs)
    assert failed.returncode == 1
    assert failed.stdout.startswith(f"::error file=game.rules,line={line},")

    commit = must("git rev-parse HEAD", source).strip()
    assert f"from {source.as_uri()}, at {commit}." in must("arbitre new second", tmp_path, programs)


def test_pre_commit_refuses_a_commit_that_only_deletes_a_file(book, tmp_path):
    # The hook runs the arbitre at hand: the test above already pays for one installation.
    with (book / ".pre-commit-config.yaml").open("a") as config:
        config.write("        language: system\n")
    home = str(tmp_path / "pre-commit")
    passed = must(
        f"git init -q && git add . && pre-commit run && {GIT} commit -qm First", book, PRE_COMMIT_HOME=home
    )
    assert "Passed" in passed
    refused = run("git rm -q cards.csv && pre-commit run", book, PRE_COMMIT_HOME=home)
    assert refused.returncode == 1
    assert "There is no file `cards.csv`" in refused.stdout
