import pytest
from arbitre.trials import run_examples

RULES = """
menu main
action wait in main
action idle in main
action fly in main:
    requires false else "No wings."
invariant "Modest": players[0].score < 5
example "x":
"""


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("expect 1 + 1 == 3", "2 against 3"),
        ("expect odds 1/3 that roll 1d6 > 3", "are 1/2, not 1/3"),
        ("offer main to players[1]", "No `answer` is left for Player 2"),
        ("answer fly; offer main to players[0]", "No wings."),
        ("answer wait by players[1]; offer main to players[0]", "Player 1, not Player 2"),
        ("answer wait", "never used"),
        ("chance 7; say roll 1d6", "7 is not an answer"),
        ("players[0].score = 5", '"Modest" does not hold'),
        ("players[0].score = 5; answer wait; offer main to players[0]; players[0].score = 0", '"Modest"'),
        ('expect failure "zero"', "No rule failed"),
        ('expect failure "hold"; expect false', "does not hold"),
        ("expect odds 1/2 that (roll 1d300) * 1000 + (roll 1d300) + (roll 1d2) > 0", "more than 100 states"),
    ],
)
def test_a_failing_example_says_why(book_of, body, words, monkeypatch):
    monkeypatch.setattr("arbitre.runtime.limits.ODDS_STATES", 100)
    [outcome] = run_examples(book_of(RULES + "".join(f"    {line}\n" for line in body.split("; "))))
    assert words in str(outcome.failure)
