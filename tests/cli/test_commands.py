import json

import arbitre
import pytest

TABLES = """
    kind Loot: gold: int = 0
    table weather "Weather" rolls 2d6 with modifiers:
        3- "Storm": resolve damage
        4-10 "Calm": say "Nothing stirs."
        11-12 todo "No text"
    table damage rolls 1d1:
        1 "Mast": players[0].score -= 1
    table purse of Loot rolls 1d2:
        1-2 "Coins"(gold: 3)
    house "Made up."
    rule search(p: Player): p.score += (roll purse).row.gold
"""


def printed(result, status=0):
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def test_check_reports_on_several_books_and_strict_fails_on_warnings(command, write_book):
    warned = write_book('table t rolls 1d1:\n  1 "a"\n  2 "b"', name="warned")
    broken = write_book("value v -> int = nope", name="broken")
    assert command("check", warned, "kuhn").exit_code == 0
    assert command("check", warned, "--strict").exit_code == 1
    diagnostics = printed(command("check", warned, broken, "--format", "json"), 1)["diagnostics"]
    assert [(it["severity"], it["line"], it["column"]) for it in diagnostics] == [
        ("warning", 3, 3),
        ("error", 1, 18),
    ]


def test_test_names_what_fails(command, write_book):
    book = write_book('example "Good": expect true\nexample "Bad": expect false')
    examples = printed(command("test", book, "--format", "json"), 1)["examples"]
    assert [(it["name"], it["passed"]) for it in examples] == [("Good", True), ("Bad", False)]
    assert command("test", book, "--only", "good").exit_code == 0
    both = printed(
        command("test", book, "--only", "bad", "--only", "good", "--only", "goo", "--format", "json"), 1
    )
    assert sorted(it["name"] for it in both["examples"]) == ["Bad", "Good"]


def test_todo_lists_holes_and_house_rules(command, write_book):
    assert printed(command("todo", write_book(TABLES), "--format", "json")) == {
        "todo": [{"name": "weather[11]", "text": "No text", "file": "book/game.rules", "line": 6}],
        "house": [{"name": "search", "text": "Made up.", "file": "book/game.rules", "line": 11}],
    }


def test_tables_gives_exact_chances_and_statuses(command, write_book):
    weather, _, purse = printed(command("tables", write_book(TABLES), "--format", "json"))["tables"]
    assert [(row["spans"], row["chance"], row["status"]) for row in weather["rows"]] == [
        ([[None, 3]], "1/12", "rules"),
        ([[4, 10]], "5/6", "text"),
        ([[11, 12]], "1/12", "todo"),
    ]
    assert (purse["rows"][0]["chance"], purse["rows"][0]["status"]) == ("1/1", "rules")


def test_roll_follows_sub_tables_with_no_game(command, write_book):
    book = write_book(TABLES)
    rolls = printed(
        command("roll", "--book", book, "weather", "--plus", -20, "--times", 3, "--format", "json")
    )["rolls"]
    assert [(it["total"] - sum(it["faces"]), it["label"], it["then"][-1]) for it in rolls] == [
        (-20, "Storm", "damage: Mast")
    ] * 3
    result = command("roll", "--book", book, "weather", "--plus", 20)
    assert result.exit_code == 0 and "has rows for 12-, and none for" in result.stdout


def test_seeded_rolls_repeat_and_agree_with_the_odds(command):
    words = ("roll", "2", "d", "6", "--seed", 1, "--times", 3600, "--format", "json")
    rolls = printed(command(*words))["rolls"]
    assert rolls == printed(command(*words))["rolls"]
    # 600 sevens are expected, with a standard deviation of 22.
    assert 510 < sum(it["total"] == 7 for it in rolls) < 690


def test_simulate_and_replay(command, tmp_path):
    report = printed(command("simulate", "leduc", "--games", 50, "--seed", 1, "--format", "json"))
    assert (report["games"], report["finished"], report["errors"], report["coverage"]["actions"]) == (
        50,
        50,
        0,
        [3, 3],
    )
    game = arbitre.load("tictactoe").new_game()
    for _ in range(7):
        game.choose(0)
    game.save(tmp_path / "save.json")
    replayed = printed(command("replay", tmp_path / "save.json", "--format", "json"))
    assert replayed == {"over": True, "decisions": 7, "scores": [1, -1], "winners": [0]}
    result = command("replay", tmp_path / "save.json", "--with", "kuhn")
    assert result.exit_code == 1 and "step 1 differs" in result.stderr


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("simulate kuhn --seats random", 2),
        ("simulate kuhn --seats random,oracle", 2),
        ("simulate kuhn --option nope=1", 2),
        ("compile kuhn", 2),
        ("compile kuhn -o no/such/folder.json", 1),
        ("test nowhere", 1),
        ("replay nowhere.json", 1),
        ("roll 2d0", 1),
        ("roll --book kuhn weather", 1),
        ("schema kuhn Crad", 1),
    ],
)
def test_exit_statuses(command, words, status):
    result = command(*words.split())
    assert (result.exit_code, result.stdout) == (status, "") and result.stderr


def test_a_rulebook_cannot_steer_the_terminal(command, write_book):
    book = write_book('todo "\u202egone"\ntable t rolls 1d1:\n  1 "\u202eback"')
    for words in (["todo", book], ["tables", book], ["roll", "--book", book, "t"]):
        output = command(*words, color=True).output
        assert "\u202e" not in output and "\\u202e" in output


def test_list_names_the_bundled_rulebooks(command):
    assert {"kuhn", "starter", "xiii"} <= {
        book["name"] for book in printed(command("list", "--format", "json"))["rulebooks"]
    }


def test_coverage_lists_what_neither_examples_nor_games_reach(command, write_book):
    book = write_book("""\
        menu main
        action wait in main
        action fly in main:
            requires player.score > 0
        action dig in main:
            requires false
        after dig: pass
        phase game: offer main to players[0]
        example "Flying":
            players[0].score = 1
            answer fly
            game()
    """)
    report = printed(command("test", book, "--coverage", "--format", "json"))
    assert report["coverage"] == {"actions": [2, 3], "rows": [0, 0], "hooks": [0, 1]}
    assert report["missed"]["actions"] == [{"name": "dig", "file": "book/game.rules", "line": 5}]
    assert "book/game.rules:7: after dig" in command("test", book, "--coverage").stdout
