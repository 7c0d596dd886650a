import pytest


def nested_loops(count, body):
    lines = [f"{'  ' * (depth + 1)}for i{depth} in 1..1:" for depth in range(count)]
    return "\n".join(["phase game:", *lines, f"{'  ' * (count + 1)}{body}"])


@pytest.mark.parametrize("body", ["players[0].score += 1", "players[0].score += roll 1d1"])
def test_the_deepest_loops_allowed_run(book_of, body):
    assert book_of(nested_loops(16, body)).new_game().scores == [1, 0]


@pytest.mark.parametrize(
    "rules",
    [
        nested_loops(21, "pass"),
        "value v -> int = " + " + ".join(["1"] * 5000),
        "value v -> int = floor(" + " / ".join(["1"] * 5000) + ")",
        "value v -> int = " + "-(" * 3000 + "1" + ")" * 3000,
        "value v -> bool = " + " and ".join(["true"] * 5000),
        "rule r:\n  say roll 1d6" + " + 1" * 5000,
        "rule r:\n  if true: pass\n" + "  else if true: pass\n" * 3000,
        "state s: " + "[" * 3000 + "int" + "]" * 3000 + " = []",
    ],
    ids=range(8),
)
def test_what_python_could_not_compile_is_refused(faults_of, rules):
    assert {fault.code for fault in faults_of(rules)} == {"too-complex"}


def test_too_many_things_are_refused(faults_of):
    [fault] = faults_of("kind K\nK a: copies: 60000\nK b: copies: 60000")
    assert (fault.code, fault.line) == ("too-many-things", 3)
