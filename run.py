"""Runs arbitre from a fresh clone, setting up `.venv` first if need be.

python run.py play starter    any arbitre command; an extra that it needs is installed first
python run.py tests           the test suite; further words go to pytest
python run.py lowest          the same, in `.venv-lowest`, on the oldest libraries that are allowed
python run.py lint            ruff, mypy and the order of imports; with Node, tsc and Biome; with cargo, Rust's checks
"""

# Any Python must get as far as the message below, so this file has Python 2's syntax, and its types are comments.
import sys

if sys.version_info < (3, 11):
    sys.exit("arbitre needs Python 3.11 or later, and this is Python %d.%d." % sys.version_info[:2])

import hashlib
import os
import re
import shutil
import subprocess
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
LOWEST_VENV = ROOT / ".venv-lowest"
PYTEST = ["-m", "pytest", "-q", "-n", "auto", "--dist", "loadgroup"]
# import-linter has no `-m`, and its own script breaks when the clone is moved.
LINT_IMPORTS = "from importlinter.cli import lint_imports_command as lint; lint(['--no-cache', '--no-logo'])"
IS_SOUND = "import sys; assert sys.version_info >= (3, 11) and sys.prefix != sys.base_prefix"
HAS_ARBITRE = "import importlib.util; assert importlib.util.find_spec('arbitre')"
HAS_MODULES = "import importlib.util, sys; assert all(map(importlib.util.find_spec, sys.argv[1:]))"
EXTRA_MODULES = {
    "print": ["typst", "pypdf", "PIL"],
    "editor": ["pygls"],
    "report": ["matplotlib"],
    "cluster": ["distributed"],
}
MANY_GAMES = ["simulate", "compare", "balance", "sweep", "tournament", "learn"]
NATIVE_SOURCES = ("*.toml", "*.lock", ".cargo/*.toml", "src/**/*.rs")
RUST_CHECKS = [
    ["fmt", "--check"],
    ["clippy", "--quiet", "--locked", "--all-targets", "--features", "python", "--", "--deny", "warnings"],
    ["test", "--quiet", "--locked"],
]


def python_in(environment):
    # type: (Path) -> str
    return str(environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(environment, *words):
    # type: (Path, str) -> bool
    try:
        return not subprocess.run(
            [python_in(environment), "-I"] + list(words), capture_output=True
        ).returncode
    except OSError:
        return False


def provide_pip(environment):
    # type: (Path) -> None
    """Mends the environment if it can, since it may hold the user's own packages. If not, makes it anew."""
    if succeeds(environment, "-c", IS_SOUND):
        if succeeds(environment, "-m", "pip", "install", "--help"):
            return
        if succeeds(environment, "-m", "ensurepip") and succeeds(
            environment, "-m", "pip", "install", "--help"
        ):
            return
    # Some Pythons, such as uv's on macOS, do not find their libraries once they are copied.
    venv.create(environment, clear=True, symlinks=os.name != "nt", with_pip=True)


def lowest_pins():
    # type: () -> list[str]
    """`name==version` for each `name>=version` among the dependencies and the extras."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    # What `dev` adds is the linters, which the tests do without, and which want a later Rich.
    groups = [project["dependencies"]] + [it for name, it in extras.items() if name != "dev"]
    bounds = [re.match(r"([\w.-]+)[^;]*>=\s*([\w.]+)", it) for group in groups for it in group]
    return sorted({"==".join(bound.groups()) for bound in bounds if bound})


def install(environment, wanted):
    # type: (Path, list[str]) -> None
    provide_pip(environment)
    command = [python_in(environment), "-m", "pip", "install", "--disable-pip-version-check"] + wanted
    # Python compiles a module when it is first used, and most of these never are.
    command += [] if sys.dont_write_bytecode else ["--no-compile"]
    # A pip that was stopped may have left half a package, which the next one would take for a whole.
    under_way = environment / "installing"
    was_stopped = under_way.exists()
    under_way.touch()
    command += ["--ignore-installed"] if was_stopped else []
    pip = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if pip.returncode == 0 or (pip.returncode > 0 and not was_stopped):
        under_way.unlink(missing_ok=True)
    if pip.returncode:
        sys.exit(pip.stdout + pip.stderr + "\nThe set-up failed: see pip's messages above.")


def set_up(environment, extra, pins=()):
    # type: (Path, str, list[str] | tuple[()]) -> None
    """Installs the project, unless this very `pyproject.toml` is already installed here, and still runs."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    stamp = environment / ("installed-%s-%s" % (digest, extra))
    is_installed = succeeds(environment, "-c", HAS_ARBITRE)
    if is_installed and stamp.exists():
        return
    sys.stderr.write("Setting up %s (once)...\n" % environment.name)
    try:
        for old in list(environment.glob("installed-*")):
            if not is_installed or digest not in old.name:
                old.unlink()
        install(environment, ["-e", ".[%s]" % extra if extra else "."] + list(pins))
        stamp.touch()
        (environment / ("installed-%s-" % digest)).touch()  # Every extra brings arbitre itself.
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit("Cannot set up %s: %s" % (environment, error))
    except KeyboardInterrupt:
        sys.stderr.write("The set-up was interrupted. The next run will finish it.\n")
        sys.exit(130)


def missing_extras(environment, words):
    # type: (Path, list[str]) -> str
    """The extras that a command needs and that are not there yet, with commas between them."""
    flags = {word.partition("=")[0] for word in words}
    needed = {
        "print": words[:1] == ["print"] or words[:2] in (["export", "png"], ["export", "tts"]),
        "editor": words[:1] == ["lsp"],
        "report": "--report" in flags,
        "cluster": "--scheduler" in flags,
    }
    wanted = [extra for extra in needed if needed[extra] and "--help" not in flags]
    return ",".join(it for it in wanted if not succeeds(environment, "-c", HAS_MODULES, *EXTRA_MODULES[it]))


def gains_by_native(words):
    # type: (list[str]) -> bool
    """A first game is not kept waiting for a build, unless its bots are to learn or have a budget of their own."""
    line = " ".join(words).replace("=", " ").lower()
    engine = re.search(r"--engine (\w+)", line)
    engine = engine.group(1) if engine else os.environ.get("ARBITRE_ENGINE", "")
    if not words or "--help" in words or engine == "python":
        return False
    is_demanding = engine == "native" or "learnt" in line or "mcts:" in line
    return words[0] in MANY_GAMES + ["tests"] or (words[0] in ("play", "serve") and is_demanding)


def provide_native(environment):
    # type: (Path) -> None
    """Builds the native engine, once for each state of its sources. All goes on without it."""
    folder, digest = ROOT / "native", hashlib.sha256()
    for path in sorted(path for pattern in NATIVE_SOURCES for path in folder.glob(pattern)):
        digest.update(path.read_bytes())
    built = environment / ("native-%s" % digest.hexdigest()[:16])
    failed, is_there = built.with_suffix(".log"), succeeds(environment, "-c", HAS_MODULES, "arbitre_native")
    if is_there and (built.exists() or not shutil.which("cargo")):
        return
    if not shutil.which("cargo"):
        sys.stderr.write("With Rust's `cargo` installed (see rustup.rs), bots would play over ten times as fast.\n")
        return
    if not failed.exists():
        sys.stderr.write("Building the native engine (once; it takes a minute or two)...\n")
        command = [python_in(environment), "-m", "pip", "install", "--force-reinstall", "--no-deps", str(folder)]
        try:
            pip = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        except KeyboardInterrupt:
            sys.stderr.write("The build was interrupted. The next run will finish it.\n")
            sys.exit(130)
        for old in list(environment.glob("native-*")):
            old.unlink()
        (failed if pip.returncode else built).write_bytes(pip.stdout)
    if failed.exists():
        sys.stderr.write("The native engine did not build. %s says why; delete that to try again.\n" % failed)


def python(words, environment=VENV, folder=ROOT):
    # type: (list[str], Path, Path | None) -> int
    with subprocess.Popen([python_in(environment)] + words, cwd=folder) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue  # The child got it too, and decides what it means.


def lint_page():
    # type: () -> int
    """Only these checks need Node, so they are skipped without it, unless `ARBITRE_NEEDS_NODE` is set."""
    npm = shutil.which("npm")
    if not npm:
        if os.environ.get("ARBITRE_NEEDS_NODE"):
            sys.exit("There is no `npm` on the PATH, so tsc and Biome cannot check the browser page.")
        sys.stderr.write("Skipped tsc and Biome on the browser page: they need Node 20 or later, with npm.\n")
        return 0
    digest = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()[:16]
    stamp = ROOT / "node_modules" / (".installed-%s" % digest)
    if not stamp.exists():
        sys.stderr.write("Setting up node_modules (once)...\n")
        if subprocess.call([npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT):
            sys.exit("The set-up failed: see npm's messages above.")
        stamp.touch()
    return subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT)


def lint_native():
    # type: () -> int
    """Skipped without cargo, unless `ARBITRE_NEEDS_CARGO` is set."""
    cargo = shutil.which("cargo")
    if not cargo:
        if os.environ.get("ARBITRE_NEEDS_CARGO"):
            sys.exit("There is no `cargo` on the PATH, so the native engine cannot be checked.")
        sys.stderr.write("Skipped rustfmt, clippy and cargo test on the native engine: they need Rust.\n")
        return 0
    variables = dict(os.environ, PYO3_PYTHON=python_in(VENV))
    statuses = (subprocess.call([cargo] + check, cwd=ROOT / "native", env=variables) for check in RUST_CHECKS)
    return next(filter(None, statuses), 0)


def main(words):
    # type: (list[str]) -> int
    task = words[0] if words else ""
    if task == "lowest":
        set_up(LOWEST_VENV, "test", lowest_pins())
        return python(PYTEST + words[1:], LOWEST_VENV)
    set_up(VENV, "dev" if task in ("tests", "lint") else missing_extras(VENV, words))
    if gains_by_native(words):
        provide_native(VENV)
    if task == "tests":
        return python(PYTEST + words[1:])
    if task == "lint":
        failed = python(["-m", "ruff", "check", "."]) or python(["-m", "mypy"]) or python(["-c", LINT_IMPORTS])
        return failed or lint_page() or lint_native()
    return python(["-m", "arbitre"] + words, folder=None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
