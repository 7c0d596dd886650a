RULES = """\
kind Card:
    in play if self.owner != none
Card charm "Lucky charm":
    adjust luck(p: self.owner): result += 3
extend Player:
    zone hand: Card
value luck(p: Player) -> int = 1
menu main
action bet in main: player.score += luck(player)
action fly in main:
    requires player.score > 9 else "Too poor."
phase game: offer main to players[0] or "Leave"
example "The charm brings luck":
    move charm to players[0].hand
    answer bet
    game()
    expect players[0].score == 4
"""


def test_play_from_an_example_sets_its_scene_and_drops_its_script(command, write_book):
    result = command("play", write_book(RULES), "--from", "charm", input="save\nleave\n")
    assert result.exit_code == 0
    assert (
        "Lucky charm" in result.stdout
        and "cannot be saved" in result.stdout
        and "share the win" in result.stdout
    )


def test_why_gives_lines_only_to_authors_and_explains_a_value(command, write_book):
    told = " ".join(
        command(
            "play", write_book(RULES), "--from", "charm", input="why\nwhy fly\nwhy code\nwhy luck Player 1\n"
        ).stdout.split()
    )
    assert "> why Fly Too poor. > why fly Fly Too poor. > why code" in told
    assert "Too poor. book/game.rules:11: requires player.score > 9" in told
    assert "1 base (book/game.rules:7) 4 Lucky charm: adjust luck" in told


def test_an_example_that_is_not_there_is_named(command, write_book):
    result = command("play", write_book(RULES), "--from", "The charm brings lcuk")
    assert result.exit_code == 1 and "The charm brings luck" in result.stderr
