import os
import random
import subprocess
import sys

import arbitre
import pytest
from arbitre import caching
from arbitre.loading import analysis, book_cache, load_with_sources

RULES = "".join(f"value v{n} -> int = {n}\n" for n in range(100)) + "value w -> int = v9x\n"


def test_check_says_the_same_whatever_the_cache_holds(write_book, tmp_path):
    folder, cache = write_book(RULES), tmp_path / "cache"

    def check(**settings):
        environment = os.environ | {"XDG_CACHE_HOME": str(cache), "HOME": str(cache), **settings}
        run = subprocess.run(
            [sys.executable, "-m", "arbitre", "check", folder], env=environment, capture_output=True
        )
        return run.returncode, run.stdout, run.stderr

    first = check()
    assert first[0] == 1 and b"game.rules:101:18" in first[1]
    assert check() == first
    entries = [path for path in cache.rglob("*") if path.is_file()]
    for path in entries:
        path.write_bytes(path.read_bytes()[:200])
    assert len(entries) == 2 and check() == first


@pytest.fixture
def compilations(monkeypatch, tmp_path):
    """Gives the test a cache of its own, and lists the folders that are really compiled."""
    monkeypatch.delenv("ARBITRE_NO_CACHE", raising=False)
    monkeypatch.setattr(caching, "user_cache_path", lambda name: tmp_path / "cache")
    compiled, analyse = [], analysis.analyse
    monkeypatch.setattr(analysis, "analyse", lambda folder: compiled.append(folder) or analyse(folder))
    return compiled


def outcome(folder):
    try:
        book, sources = load_with_sources(folder)
    except arbitre.RulebookError as error:
        return "faults", str(error)
    places = [(str(sources.span(at)), sources.is_own(at)) for at in range(len(book.rulebook.lines))]
    return book.document, list(map(str, book.warnings)), places, book.new_game(seed=1).log(0)


def edit(base, overlay, chooser):
    folder, number = chooser.choice([base, overlay]), chooser.randrange(10)
    extras = sorted(folder.rglob("extra*.rules"))
    change = chooser.choice(["add", "add", "rewrite", "remove", "rename", "cell", "option", "break", "nest"])
    if change == "add":
        (folder / "more").mkdir(exist_ok=True)
        name = f"{folder.name}_{number}"
        text = f'value {name} = {number}\nafter greet: say "{name}"\n'
        (folder / chooser.choice(["", "more"]) / f"extra{number}.rules").write_text(text)
    elif change == "cell":
        (base / "cards.csv").write_text(f"name,gold\ncrown,{number}\n")
    elif change == "option":
        (base / "rulebook.yaml").write_text(f"name: base\noptions: {{luck: {number}}}\n{DATA}")
    elif change == "nest" and (folder / "more").exists():
        nested = folder / "more/rulebook.yaml"
        nested.unlink() if nested.exists() else nested.write_text("name: nested")
    elif extras:
        path = chooser.choice(extras)
        before = path.stat()
        if change == "remove":
            path.unlink()
        elif change == "rename":
            path.rename(path.with_name(f"extra{number}x.rules"))
        else:
            # The same size and the same time: only the content tells.
            text = path.read_text()
            swaps = ("say", "sya") if "say" in text else ("sya", "say")
            path.write_text(text.replace(*swaps) if change == "break" else f"{text[:-3]}{number}{text[-2:]}")
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


DATA = "data: [{file: cards.csv, kind: Card}]"
BASE = """
kind Card:
    gold: int
rule greet: say "{crown.gold} {options.luck}"
phase game: greet()
"""


@pytest.mark.parametrize("seed", range(4))
def test_the_cached_and_the_uncached_result_are_equal_over_edits(write_book, compilations, monkeypatch, seed):
    base = write_book(BASE, f"options: {{luck: 0}}\n{DATA}", "base", cards_csv="name,gold\ncrown,1\n")
    overlay, chooser, hits = write_book("", "extends: ../base", "overlay"), random.Random(seed), 0
    for _ in range(30):
        edit(base, overlay, chooser)
        first = outcome(overlay)
        compilations.clear()
        again = outcome(overlay)
        assert bool(compilations) == (first[0] == "faults")
        hits += not compilations
        with monkeypatch.context() as uncached:
            uncached.setenv("ARBITRE_NO_CACHE", "1")
            assert first == again == outcome(overlay)
    assert hits >= 3


def test_a_damaged_or_foreign_entry_is_ignored(write_book, compilations, tmp_path, monkeypatch):
    one, two = (write_book(f'phase game: say "{name}"', name=name) for name in ("one", "two"))
    arbitre.load(one)
    [entry] = (tmp_path / "cache").glob("*.book")
    arbitre.load(two)
    [other] = set((tmp_path / "cache").glob("*.book")) - {entry}
    sound = entry.read_bytes()
    for content in (b"", sound[:-9], sound.replace(b'"one"', b'"won"'), other.read_bytes()):
        entry.write_bytes(content)
        compilations.clear()
        assert arbitre.load(one).new_game().log(0)[0]["text"] == "one" and compilations == [one]
    compilations.clear()
    monkeypatch.setattr(book_cache, "engine_digest", lambda: "another engine")
    arbitre.load(one)
    assert compilations == [one]


def test_a_file_that_is_saved_while_it_is_compiled_is_not_cached(write_book, compilations, monkeypatch):
    folder, analyse = write_book('phase game: say "old"'), analysis.analyse

    def saved_meanwhile(folder):
        (folder / "game.rules").write_text('phase game: say "new"')
        return analyse(folder)

    with monkeypatch.context() as racing:
        racing.setattr(analysis, "analyse", saved_meanwhile)
        arbitre.load(folder)
    (folder / "game.rules").write_text('phase game: say "old"')
    assert arbitre.load(folder).new_game().log(0)[0]["text"] == "old"


def test_the_cache_stays_within_its_size(compilations, monkeypatch, tmp_path):
    monkeypatch.setattr(caching, "MOST_BYTES", 5_000_000)
    for number in range(12):
        caching.store(f"{number}.book", bytes(1_000_000))
        os.utime(tmp_path / f"cache/{number}.book", (number, number))
    assert sum(path.stat().st_size for path in (tmp_path / "cache").iterdir()) <= 5_000_000
    assert caching.recall("11.book") == bytes(1_000_000)
