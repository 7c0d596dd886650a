"""Holds the engine to the conformance cases of every operation. docs/operations.md describes their format."""

import json
from functools import cache
from pathlib import Path

import arbitre
import pytest
from arbitre.compiled.operations import OPERATIONS
from arbitre.trials import run_examples


def read(path):
    return json.loads(path.read_bytes())


CASES = [
    (path.parent, case)
    for path in sorted(Path(__file__).parent.glob("v*/operations/**/cases.json"))
    for case in read(path)
]
forms = pytest.mark.parametrize("form", ["compiled/{}.json", "source/{}"], ids=["compiled", "source"])
loaded, document_at = cache(arbitre.load), cache(read)


def each_case(having):
    chosen = [
        pytest.param(folder, case, id=f"{folder.relative_to(Path(__file__).parent).parts[0]}-{case['name']}")
        for folder, case in CASES
        if having in case
    ]
    return pytest.mark.parametrize(("folder", "case"), chosen)


def take_step(game, step):
    seats = [decision.seat for decision in game.decisions]
    assert seats == step.get("open", [step["seat"]])
    decision = game.decisions[seats.index(step["seat"])]
    asked = {
        "kind": decision.kind,
        "prompt": decision.prompt,
        "options": [str(option) for option in decision.options],
        "weights": list(decision.weights or ()),
    }
    pinned = asked.keys() & step.keys()
    assert {key: asked[key] for key in pinned} == {key: step[key] for key in pinned}
    answer = step["answer"]
    if answer == "back":
        game.back()
    else:
        game.choose(tuple(answer) if isinstance(answer, list) else answer, decision)


def played(book, case):
    game = book.new_game(**case["game"])
    for step in case.get("steps", ()):
        take_step(game, step)
    return game


def lines(game, reader, kind=None):
    log = game.log(None if reader == "onlooker" else int(reader))
    return [line["text"] for line in log if kind in (None, line["kind"])]


@forms
@each_case(having="game")
def test_a_game_goes_as_expected(folder, case, form):
    book, expected = loaded(folder / form.format(case["rulebook"])), case["expected"]
    if "error" in expected:
        with pytest.raises(arbitre.RuleError) as caught:
            played(book, case)
        assert expected["error"] in caught.value.message
        return
    game = played(book, case)
    found = {
        "said": lines(game, "onlooker", "say"),
        "said_to": {reader: lines(game, reader, "say") for reader in expected.get("said_to", ())},
        "logs": {reader: lines(game, reader) for reader in expected.get("logs", ())},
        "scores": game.scores,
        "winners": game.winners,
    }
    assert game.over
    assert {key: found[key] for key in expected} == expected


@forms
@each_case(having="example")
def test_an_example_passes_or_fails_as_expected(folder, case, form):
    [outcome] = run_examples(loaded(folder / form.format(case["rulebook"])), case["example"])
    words = case["expected"]["failure"]
    assert outcome.passed == (words is None), outcome.failure
    assert outcome.passed or words in outcome.failure.message


def operations_in(part):
    if isinstance(part, dict):
        if "op" in part:
            yield part["op"]
        part = list(part.values())
    for inner in part if isinstance(part, list) else ():
        yield from operations_in(inner)


@each_case(having="operations")
def test_a_case_holds_the_operations_that_it_claims(folder, case):
    document = document_at(folder / "compiled" / f"{case['rulebook']}.json")
    # First values are trees too, and are the only place of `invoke` and `notation`.
    entries = [entry for section in ("functions", "kinds", "things", "states") for entry in document[section]]
    # The hooks of a rule's lasting effects are named after it, as in `rule: after move`.
    own = [entry for entry in entries if entry["name"].partition(": ")[0] in case["declarations"]]
    assert {entry["name"] for entry in own} >= set(case["declarations"])
    assert case["operations"] and set(case["operations"]) <= set(operations_in(own))


def test_every_operation_is_claimed():
    assert {name for _, case in CASES for name in case["operations"]} == set(OPERATIONS)
