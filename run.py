"""Runs arbitre from a fresh clone, setting up `.venv` first if need be.

python run.py play starter    any arbitre command
python run.py tests           the test suite; further words go to pytest
python run.py lint            ruff, mypy, and the order of imports
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# import-linter has no `-m`, and its own script breaks when the clone is moved.
LINT_IMPORTS = "from importlinter.cli import lint_imports_command as lint; lint(['--no-cache', '--no-logo'])"


def set_up(extra: str) -> None:
    """Installs the project, unless this very `pyproject.toml` is already installed here."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    stamp = VENV / f"installed-{digest}-{extra}"
    if stamp.exists():
        return
    print("Setting up .venv (once)...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    target = f".[{extra}]" if extra else "."
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target]
    # Python compiles a module when it is first used, and most of these never are.
    command += [] if sys.dont_write_bytecode else ["--no-compile"]
    pip = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if pip.returncode:
        sys.exit(f"{pip.stdout}{pip.stderr}\nThe set-up failed: see pip's messages above.")
    stamp.touch()


def module(*words: str, folder: Path | None = ROOT) -> int:
    return python("-m", *words, folder=folder)


def python(*words: str, folder: Path | None = ROOT) -> int:
    with subprocess.Popen([str(PYTHON), *words], cwd=folder) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue  # The child got it too, and decides what it means.


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("arbitre needs Python 3.11 or later.")
    task = words[0] if words else ""
    set_up("dev" if task in ("tests", "lint") else "")
    if task == "tests":
        return module("pytest", "-q", "-n", "auto", "--dist", "loadgroup", *words[1:])
    if task == "lint":
        return module("ruff", "check", ".") or module("mypy") or python("-c", LINT_IMPORTS)
    return module("arbitre", *words, folder=None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
