"""Commands on systems that are not at their best."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import arbitre
import pytest
from arbitre.engine_digest import engine_digest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs names of any bytes, and /dev/full.")

GAME = 'phase game:\n    if ask players[0] "Déjà ?": finish players[0]\n    finish players[1]\n'
LATIN = os.fsdecode("été".encode("latin-1"))
ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def process(*words, env=None, stdout=subprocess.PIPE):
    return subprocess.run(
        [sys.executable, "-m", "arbitre", *map(str, words)],
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
    )


def test_the_version_comes_with_the_engines_digest(command):
    assert command("--version").stdout == f"arbitre, version {version('arbitre')}\nengine {engine_digest()}\n"


def test_latin_1_names_compile_and_save_like_their_utf_8_twins(command, write_book, tmp_path):
    compiled = []
    for name in (LATIN, "été"):
        book = write_book("kind Card", "players: 2\ndata: [{file: été.csv, kind: Card}]").rename(
            tmp_path / name
        )
        (book / f"{name}.rules").write_text(GAME, "utf-8")
        (book / f"{name}.csv").write_text("name\nAce\n")
        for _ in ("compiled", "recalled"):
            assert command("compile", book, "-o", book / f"{name}.json").exit_code == 0
            compiled.append((book / f"{name}.json").read_bytes())
        save = book / f"{name}.save"
        assert command("play", book, "--seats", "random,random", "--save", save).exit_code == 0
        assert arbitre.resume(save).over and command("replay", save, "--as-example").exit_code == 0
        assert "été.csv" in command("import", "cards", book / f"{name}.csv").stdout
    assert len(set(compiled)) == 1 and "book/été.rules" in json.loads(compiled[0])["files"]


def test_an_overlay_is_refused_a_base_that_its_manifest_cannot_name(command, write_book, tmp_path):
    base = write_book(GAME, "players: 2").rename(tmp_path / LATIN)
    run = command("new", tmp_path / "mine", "--extends", base, "--source", "https://example.org/a.git@v1")
    assert run.exit_code == 1 and "not in UTF-8" in run.stderr and not (tmp_path / "mine").exists()


def test_the_c_locale_reads_accents_in_names_and_arguments(write_book):
    rules = f'kind Card\n{GAME}example "Été": expect true\n'
    book = write_book(
        rules, "players: 2\ndata: [{file: épées.csv, kind: Card}]", "fée", épées_csv="name\nAce\n"
    )
    run = process("test", book, "--only", "Été", env=ASCII_ONLY)
    assert (run.stdout, run.stderr) == (b"1 example: 1 passed, 0 failed.\n", b"")


@pytest.mark.parametrize("verb", ["check", "test"])
def test_annotations_are_utf_8_on_any_console(write_book, verb):
    book = write_book("phase game: œuf_é()\n")
    run = process(verb, book, "--format", "github", env={"PYTHONIOENCODING": "cp1252"})
    assert "`œuf_é`".encode() in run.stdout


@pytest.mark.parametrize("words", ["--help", "play kuhn --seats random,random"])
def test_a_full_output_is_told_and_a_closed_one_is_not(words):
    with open("/dev/full", "wb") as full:
        run = process(*words.split(), stdout=full)
    assert (run.returncode, run.stderr) == (1, b"Cannot write the output: No space left on device.\n")
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        run = process(*words.split(), stdout=closed)
    assert (run.returncode, run.stderr) == (1, b"")


def test_a_full_output_does_not_cost_a_runs_files(tmp_path):
    with open("/dev/full", "wb") as full:
        run = process("simulate", "kuhn", "--games", 3, "--csv", tmp_path / "games.csv", stdout=full)
    assert run.returncode == 1 and len((tmp_path / "games.csv").read_bytes().splitlines()) == 4


def test_failed_games_are_counted_without_a_temporary_folder(command, write_book, monkeypatch):
    book = write_book('phase game: fail "No"\n', "players: 1")
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setattr(tempfile, "_candidate_tempdir_list", list)
    run = command("simulate", book, "--games", 2)
    assert "2 errors" in run.stdout and "Name a folder with --failures" in run.stderr


@contextlib.contextmanager
def refusing(monkeypatch, folder, can_list=False, can_enter=False):
    """As the folder's rights would do, though root ignores them."""

    def guarded(real, is_refused):
        def call(path=".", *more, **named):
            if isinstance(path, str | Path) and is_refused(str(path)):
                raise PermissionError(13, "Permission denied", str(path))
            return real(path, *more, **named)

        return call

    with monkeypatch.context() as patch:
        for name in () if can_list else ("scandir", "listdir"):
            patch.setattr(os, name, guarded(getattr(os, name), lambda path: path == str(folder)))
        if not can_enter:
            patch.setattr(os, "stat", guarded(os.stat, lambda path: path.startswith(f"{folder}/")))
        yield


@pytest.mark.parametrize(
    ("rights", "severity"), [({}, "error"), ({"can_list": True}, "error"), ({"can_enter": True}, "warning")]
)
def test_an_unreadable_folder_is_reported(command, write_book, tmp_path, monkeypatch, rights, severity):
    book = write_book(GAME, "players: 2")
    (book / "more").mkdir()
    assert "no faults" in command("check", book).stdout  # It is now in the cache.
    with refusing(monkeypatch, book / "more", **rights):
        run = command("check", book, "--format", "json")
        copied = command("new", tmp_path / "new", "--copy", book, "--source", "https://example.org/a.git@v1")
    [found] = json.loads(run.stdout)["diagnostics"]
    assert (found["code"], found["file"], found["severity"]) == (
        "unreadable-file",
        str(book / "more"),
        severity,
    )
    assert run.exit_code == (severity == "error")
    assert copied.exit_code == 1 and "cannot be read" in copied.stderr
    assert "no faults" in command("check", book).stdout


def test_a_data_file_in_an_unreadable_folder_is_reported(write_book, monkeypatch):
    book = write_book("kind Card", "data: [{file: more/cards.csv, kind: Card}]")
    (book / "more").mkdir()
    with refusing(monkeypatch, book / "more"), pytest.raises(arbitre.RulebookError) as raised:
        arbitre.load(book)
    assert "`more/cards.csv` cannot be read: Permission denied." in str(raised.value)


@pytest.mark.parametrize(
    "mark",
    [
        "any/pyvenv.cfg",
        "any/conda-meta/history",
        "any/grammar/rules.lark",
        "site-packages/a",
        "node_modules/a",
    ],
)
def test_installed_packages_are_neither_compiled_nor_copied(command, write_book, tmp_path, mark):
    book, folder = write_book("", "players: 2"), mark.partition("/")[0]
    for name, text in {mark: "", f"{folder}/lib/other.rules": "?", "venv/own.rules": GAME}.items():
        (book / name).parent.mkdir(parents=True, exist_ok=True)
        (book / name).write_text(text, "utf-8")
    (book / folder / "python").symlink_to(sys.executable)
    assert arbitre.load(book).new_game().decision.prompt == "Déjà ?"
    command("new", tmp_path / "new", "--copy", book, "--source", "https://example.org/a.git@v1")
    assert (tmp_path / "new/venv/own.rules").exists() and not (tmp_path / "new" / folder).exists()
