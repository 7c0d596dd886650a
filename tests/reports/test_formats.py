import json
from urllib.parse import unquote

import pytest
from junitparser import Error, Failure, JUnitXml
from sarif_pydantic import Sarif

TYPO = 'phase game:\n    say "é🎲" to playrs\n'
EXAMPLES = """\
rule halve(n: int) -> int:
    return 10 / n
phase game: halve(1)
example "Sûr <&> ]]>":
    expect halve(2) == 5
example "100% wrong\\n::error::\x7f\uffff":
    expect halve(2) == 4
example "Zero":
    halve(0)
"""


@pytest.fixture(autouse=True)
def in_a_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)


def annotations(result):
    """Read as the runner does: properties end at the second `::`, and are split at commas."""
    for line in result.output.splitlines():
        if line.lstrip().startswith("::"):
            head, message = line[2:].split("::", 1)
            level, properties = head.split(" ", 1)
            pairs = (pair.split("=", 1) for pair in properties.split(","))
            yield {"level": level, "message": unquote(message)} | {key: unquote(it) for key, it in pairs}


def test_an_annotation_survives_the_signs_that_github_reserves(command, write_book):
    book = write_book(TYPO, name="50%2C,a::b")
    result = command("check", book, "--format", "github")
    [found] = annotations(result)
    assert result.exit_code == 1
    assert "file=50%252C%2Ca%3A%3Ab/game.rules," in result.output
    assert (found["level"], found["title"]) == ("error", "unknown-name")
    assert (found["line"], found["col"], found["endColumn"]) == ("2", "17", "23")
    assert found["message"].endswith("\nDid you mean `players`?")


def test_paths_start_at_the_checkout_wherever_the_step_runs(command, write_book, tmp_path, monkeypatch):
    monkeypatch.chdir(write_book("phase game: pass\nrule idle: pass"))
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    result = command("check", ".", "--format", "github")
    assert [(it["level"], it["file"]) for it in annotations(result)] == [("warning", "book/game.rules")]
    assert result.exit_code == 0
    assert command("check", ".", "--format", "github", "--strict").exit_code == 1


def test_failed_examples_are_annotated_on_the_line_that_failed(command, write_book):
    book = write_book(EXAMPLES).rename("folder")
    result = command("test", book, "--format", "github")
    found = [(it["file"], it["line"]) for it in annotations(result)]
    assert (result.exit_code, found) == (1, [("folder/game.rules", "7"), ("folder/game.rules", "2")])


def test_an_excerpt_of_faulty_rules_is_never_read_as_a_command(command, write_book):
    result = command("test", write_book("::warning ::boo"), "--format", "github")
    assert (result.exit_code, [it["level"] for it in annotations(result)]) == (1, ["error"])


def test_sarif_is_read_by_another_library(command, write_book):
    books = write_book(TYPO, name="é#1"), write_book('phase game: say "{"\n'), "kuhn"
    result = command("check", *books, "--format", "sarif")
    log = Sarif.model_validate_json(result.stdout)
    [run] = log.runs
    typo, brace = run.results
    place = typo.locations[0].physical_location
    assert (result.exit_code, log.version, run.tool.driver.name) == (1, "2.1.0", "arbitre")
    assert (typo.rule_id, typo.level.value) == ("unknown-name", "error")
    assert run.tool.driver.rules[typo.rule_index].id == "unknown-name"
    assert place.artifact_location.uri == "%C3%A9%231/game.rules"
    assert (place.region.start_line, place.region.start_column, place.region.end_column) == (2, 17, 23)
    assert "{" not in brace.message.text.replace("{{", "")


def test_a_clean_sarif_run_has_an_empty_list_of_results(command):
    assert json.loads(command("check", "kuhn", "--format", "sarif").stdout)["runs"][0]["results"] == []


def test_junit_is_read_by_another_library(command, write_book):
    result = command("test", write_book(EXAMPLES), "--format", "junit")
    [suite] = JUnitXml.fromstring(result.stdout_bytes)
    good, wrong, zero = suite
    assert (result.exit_code, suite.tests, suite.failures, suite.errors) == (1, 3, 2, 0)
    assert (good.name, good.classname, good.is_passed) == ("Sûr <&> ]]>", "book.game", True)
    assert isinstance(wrong.result[0], Failure) and "game.rules:7" in wrong.result[0].text
    assert "divides by zero" in zero.result[0].message


def test_rules_that_do_not_compile_are_a_junit_error(command, write_book):
    result = command("test", write_book(TYPO), "--format", "junit")
    [[case]] = JUnitXml.fromstring(result.stdout_bytes)
    assert result.exit_code == 1
    assert isinstance(case.result[0], Error) and "playrs" in case.result[0].message


def test_a_compiled_rulebook_is_reported_by_the_names_that_it_holds(command, write_book):
    command("compile", write_book(EXAMPLES), "-o", "book.json")
    assert next(annotations(command("test", "book.json", "--format", "github")))["file"] == "book/game.rules"


def test_todo_fails_only_past_its_maximum(command, write_book):
    book = write_book('todo a "A"\ntodo b "B"\nhouse "Ours"\nphase game: pass')
    assert command("todo", book, "--max", 2).exit_code == 0
    result = command("todo", book, "--max", 1, "--format", "json")
    assert (result.exit_code, len(json.loads(result.stdout)["todo"])) == (1, 2)
    assert "2 points open" in result.stderr
    assert command("todo", book, "--max", -1).exit_code == 2
