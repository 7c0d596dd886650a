import csv
import json
import os
from contextlib import nullcontext
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from arbitre.playtesting import extras, page, processes

LABEL = "</svg><script>$x^$ é"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.words, self.links = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.words.append(data)


@pytest.fixture
def prickly(write_book):
    rules = f"""
        menu main
        action jab "{LABEL}" in main: finish player
        action rest in main: todo rest "=1+1;@SUM(A1)"
        action fly in main:
            requires false
        phase game:
            offer main to players[0]
    """
    return write_book(rules, "players: 2\ntitle: <img src=x>")


def test_the_page_stands_alone_and_keeps_text_as_text(command, prickly, tmp_path):
    file = tmp_path / "report.html"
    assert command("simulate", prickly, "--games", 20, "--report", file).exit_code == 0
    text = file.read_text(encoding="utf-8")
    read = Page(text)
    assert read.tags.count("svg") == 5 and not {"script", "img", "link"} & set(read.tags)
    assert all(link.startswith("#") for link in read.links)
    assert read.words.count(LABEL) == 2  # In its plot and in its table.
    assert {"<img src=x>: balance report", "=1+1;@SUM(A1)", "fly", "Draws"} <= set(read.words)
    assert page.OPENING.match(text) and page.OPENING.match(text.replace("\n", "\r\n"))


def test_a_page_with_no_finished_game(command, write_book, tmp_path):
    book, file = write_book('phase game:\n    fail "<b>"\n', "players: 1"), tmp_path / "report.html"
    assert command("simulate", book, "--games", 1, "--report", file, "--failures", tmp_path).exit_code == 1
    assert "Rule error: &lt;b&gt;" in file.read_text(encoding="utf-8")


def test_the_csv_has_a_row_for_each_game_and_no_formula(command, prickly, tmp_path):
    file = tmp_path / "games.csv"
    command("simulate", prickly, "--games", 3, "--csv", file)
    run = command("simulate", prickly, "--games", 20, "--seed", 5, "--csv", file, "--format", "json")
    rows = list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))
    assert [int(row["seed"]) for row in rows] == list(range(5, 25))
    assert sum(int(row["won_0"]) for row in rows) == json.loads(run.stdout)["wins"][0]
    assert {row["todos"] for row in rows} == {"", "'=1+1;'@SUM(A1)"}


@pytest.mark.parametrize("option", ["--csv", "--report"])
def test_a_bad_path_is_refused_before_any_game(command, prickly, tmp_path, option):
    mine = tmp_path / "cards.csv"
    mine.write_text("name,cost\n")
    for path, words in [(mine, "already exists"), (tmp_path / "no" / "out", "Cannot write")]:
        run = command("simulate", prickly, "--games", 10**9, option, path)
        assert run.exit_code == 1 and words in run.stderr
    assert mine.read_text() == "name,cost\n" and {it.name for it in tmp_path.iterdir()} == {
        "book",
        "cards.csv",
    }


@pytest.mark.parametrize(("option", "extra"), [("--report", "report"), ("--scheduler", "cluster")])
def test_a_missing_extra_is_named_and_nothing_is_lost(command, prickly, tmp_path, monkeypatch, option, extra):
    file = tmp_path / "games.csv"
    command("simulate", prickly, "--games", 2, "--csv", file)
    before = file.read_bytes()
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    run = command("simulate", prickly, "--csv", file, option, tmp_path / "other")
    assert run.exit_code == 1 and f'pip install ".[{extra}]"' in run.stderr
    assert file.read_bytes() == before and {it.name for it in tmp_path.iterdir()} == {"book", "games.csv"}


@pytest.mark.parametrize(("held", "kept"), [("games.csv", "games-3.csv"), ("page.html", "page-2.html")])
def test_a_file_that_cannot_be_replaced_costs_nothing(command, prickly, tmp_path, monkeypatch, held, kept):
    def replace(draft, target, real=os.replace):
        if os.path.basename(target) == held:
            raise PermissionError(13, "Access is denied")
        real(draft, target)

    (tmp_path / held).touch()
    (tmp_path / "games-2.csv").write_text("mine")
    monkeypatch.setattr(os, "replace", replace)
    files = ("--csv", tmp_path / "games.csv", "--report", tmp_path / "page.html")
    run = command("simulate", prickly, "--games", 4, *files)
    assert run.exit_code == 1 and "Access is denied" in run.stderr and str(tmp_path / kept) in run.stderr
    texts = {it.name: it.read_text("utf-8") for it in tmp_path.iterdir() if it.is_file()}
    assert (texts.pop(held), texts.pop("games-2.csv")) == ("", "mine")
    rows, report = (texts[name] for name in sorted(texts))
    assert len(rows.splitlines()) == 5 and page.OPENING.match(report)


def test_windows_gets_no_more_jobs_than_it_allows(monkeypatch):
    asked = []
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(processes, "ProcessPoolExecutor", lambda jobs, **_: nullcontext(asked.append(jobs)))
    with processes.in_processes(len, 128):
        assert asked == [61]
