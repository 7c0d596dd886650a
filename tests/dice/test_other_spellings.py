"""Dice as other rollers spell them, on the command line, in rules, in cells and in imported tables."""

import arbitre
import pytest
from arbitre.cli import main
from arbitre.dice import DiceError, parse
from click.testing import CliRunner


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def book(folder, *statements, cell="1d4"):
    (folder / "rulebook.yaml").write_text("name: a\nplayers: 1\ndata: [{file: cards.csv, kind: Card}]\n")
    (folder / "cards.csv").write_text(f"name,hits\nAxe,{cell}\n")
    body = "".join(f"    {line}\n" for line in (*statements, 'say "{axe.hits}"', "finish"))
    (folder / "game.rules").write_text(f"kind Card:\n    hits: dice\n\nphase game:\n{body}")
    return folder


def said(folder):
    log = arbitre.load(folder).new_game(seed=1).log(0)
    return [line["text"] for line in log if line["kind"] == "say"]


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("4d6d1", "4d6dl1"),
        ("4d6r<2d1", "4d6r<2dl1"),
        ("d6r", "1d6r1"),
        ("2d6ro+1", "2d6ro1+1"),
        ("2d6rr>5", "2d6r>5"),
        ("1d6x>=5", "1d6!>=5"),
        ("1d6x+1", "1d6!+1"),
        ("3d6xkh2", "3d6!kh2"),
        ("3d6x6cs>=5", "3d6!6cs>=5"),
        ("(2+2)d6d1", "4d6dl1"),
        ("4d(3+3)d1", "4d6dl1"),
    ],
)
def test_a_borrowed_spelling_is_read_everywhere(typed, usual, tmp_path):
    in_rules, in_cell = said(book(tmp_path, f'say "{{{typed}}}"', cell=typed))
    assert in_rules == usual
    assert in_cell == str(parse(typed)) == (usual if "(" not in typed else typed.replace("d1", "dl1"))


@pytest.mark.parametrize("typed", ["2d6x10", "1d6x6", "1d6x-1", "1d6xd6", "1d6x2d6", "1d6xround(1d6/2)"])
def test_an_x_that_can_multiply_still_does(typed):
    assert parse(typed) == parse(typed.replace("x", "*"))


@pytest.mark.parametrize(("typed", "hint"), [("1d4d6", "(1d4)d6"), ("1d6xo", "`!`")])
def test_what_is_refused_says_how_to_write_it(typed, hint):
    with pytest.raises(DiceError) as caught:
        parse(typed)
    assert hint in caught.value.hint


def test_names_that_look_like_borrowed_dice_stay_names(tmp_path):
    lets = ["let d6r = 7", "let d4d1 = 8", "let d6x = 9"]
    assert said(book(tmp_path, *lets, 'say "{d6r} {d4d1} {d6x>=5}"'))[0] == "7 8 Yes"


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_doubtful_dice_on_the_command_line(command):
    refused = run(command, "1+4d6!!>8")
    assert refused.exit_code and "`4d6!!cs>8`" in refused.output and "`4d6!! > 8`" in refused.output
    noted = run(command, "1d6x6")
    assert noted.exit_code == 0 and "Foundry" in noted.stderr and "`1d6!6`" in noted.stderr
    assert run(command, "2d6x10").stderr == run(command, "3d6x6cs>=5").stderr == ""


@pytest.mark.parametrize(
    ("dice", "cell"),
    [("4d6!!>8", "1d4"), ("(count(players))d6!7", "1d4"), ("1d6r6!", "1d4"), ("1d4", "4d6!!>8")],
)
def test_a_rulebook_whose_dice_never_explode_loads_with_a_warning(dice, cell, tmp_path):
    loaded = arbitre.load(book(tmp_path, f'say "{{roll {dice}}}"', cell=cell))
    assert [warning.code for warning in loaded.warnings] == ["never-explodes"]


def test_a_cell_that_multiplies_with_x_is_noted_but_passes_strict(tmp_path):
    checked = run("check", "--strict", book(tmp_path, cell="1d6x6"))
    assert checked.exit_code == 0 and "Foundry" in checked.output


def test_imported_headings(tmp_path):
    def imported(heading):
        (tmp_path / "table.csv").write_text(f"{heading},Result\n0-1,Rain\n2+,Sun\n")
        return run("import", "table", tmp_path / "table.csv")

    for dice in ("3d6!cs>=5", "3d6!!cs>=5"):
        assert f"rolls {dice}" in imported(dice).stdout
    assert "rolls 4d6dl1" in imported("Roll (4d6d1)").stdout
    assert "Foundry" in imported("1d6x6").stderr
    assert "`4d6!!cs>8`" in imported("Roll (4d6!!>8)").stderr


@pytest.mark.parametrize(
    ("dice", "faces"),
    [
        ("floor(1d2 + 1/2)", "1, 2"),
        ("ceil(1d2 * (1 + 5/2))", "3, 6"),
        ("round(-(7/2) + 1d2)", "-2, -1"),
        ("ceil(1d2 / (5/2))", "1"),
        ("floor(1d2 + ceil(1/2))", "2, 3"),
    ],
)
def test_a_division_that_joins_dice_rounds_down_as_in_their_notation(dice, faces, tmp_path):
    assert said(book(tmp_path, f'say "{{totals({dice})}}"'))[0] == faces
