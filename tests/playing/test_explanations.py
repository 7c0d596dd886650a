import arbitre
import pytest
from arbitre.playing.explanations import HIDDEN
from arbitre.trials import run_examples

RULES = """\
kind Card:
    rank: int
    in play if self.zone != none
Card ace "Ace": rank: 1
Card curse "Curse":
    rank: 2
    adjust power(c): result -= 10
    cannot rest
Card charm "Charm":
    rank: 3
    adjust power(c: ace): result *= 5
zone deck: Card seen by nobody
zone table: Card
value power(c: Card) -> int = c.rank + 1
value luck -> int = top(deck).rank
adjust power: result += 1
menu main
action pay in main:
    requires player.score > 0 else "You are broke."
action peek in main:
    requires top(deck).rank == 9 else "The top card is not a 9."
action rest in main
action fly in main
cannot fly
action wait in main
phase game:
    move [ace, charm] to table
    move curse to deck
    offer main to players[0] or "Leave"
"""


def test_why_not_gives_the_line_and_no_secret(book_of):
    reasons = book_of(RULES).new_game().why_not()
    assert reasons == {
        "pay": ["You are broke."],
        "peek": [HIDDEN],
        "rest": [HIDDEN],
        "fly": ["The rules forbid this at the moment."],
    }
    assert [reason.code for [reason] in reasons.values()] == [
        'requires player.score > 0 else "You are broke."',
        None,
        None,
        "cannot fly",
    ]
    assert [(reason.file, reason.line) for [reason] in reasons.values()] == [
        ("book/game.rules", 19),
        (None, None),
        (None, None),
        ("book/game.rules", 24),
    ]


def test_a_value_is_told_as_its_base_and_each_visible_adjustment(book_of):
    game = book_of(RULES).new_game()
    assert [(step.value, step.line) for step in game.explain(0, "power", "Ace")] == [
        ("2", 14),
        ("3", 16),
        ("15", 11),
    ]
    assert [step.value for step in game.explain(0, "luck")] == [None]
    with pytest.raises(arbitre.SetupError, match="You see no Card called `Curse`"):
        game.explain(0, "power", "Curse")


def test_a_trace_shows_the_rules_and_hooks_that_ran(book_of, command, tmp_path):
    book_of("rule hit(n: int): say n\nbefore hit: say 0\nphase game: hit(7)").new_game().save(
        tmp_path / "save.json"
    )
    lines = [
        line.strip() for line in command("replay", tmp_path / "save.json", "--trace").stdout.splitlines()
    ]
    assert lines[:5] == [
        "· game  [book/game.rules:3]",
        "· hit(7)  [book/game.rules:1]",
        "· before hit  [book/game.rules:2]",
        "0",
        "7",
    ]


@pytest.mark.parametrize(
    ("name", "chance", "steps"), [("starter", "seeded", 999), ("starter", "dice", 30), ("xiii", "seeded", 80)]
)
def test_a_saved_game_becomes_an_example_that_passes(name, chance, steps, command, book_of, tmp_path):
    game = arbitre.load(name).new_game(players=3, seed=4, chance=chance)
    for step in range(steps):
        if not game.over:
            game.choose(step * 7 % len(game.decision.options))
    game.save(tmp_path / "save.json")
    example = command("replay", tmp_path / "save.json", "--as-example").stdout_bytes
    assert str(game.scores).encode() in example
    [outcome] = run_examples(book_of(example, f"extends: {name}"), "A saved game")
    assert str(outcome.failure) == "None"
