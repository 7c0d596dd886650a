"""`table_shapes.json` holds the dice and the rows' totals of the tables of La Baston that have dice."""

import json
from pathlib import Path

SHAPES = json.loads(Path(__file__).with_name("table_shapes.json").read_text())
UNCOVERED = {
    "portail_touche": "for 3, which 1d6",
    "amelioration_machine_medievale": "for 7, 8, which 1d8",
    "equipement_futuriste": "for 7, 8, which 1d8",
    "equipement_medieval": "for 7, 8, which 1d8",
    "recolte_bois": "for 1 to 4, 11 to 20, which 1d20",
}


def written(name, dice, suffix=""):
    def totals(low, high):
        return f"{high}-" if low is None else f"{low}+" if high is None else f"{low}..{high}"

    rows = "".join(f'    {totals(*row)} "row"\n' for row in SHAPES[name]["rows"])
    return f"table {name} rolls {', '.join(dice)}{suffix}:\n{rows}"


def test_five_tables_leave_totals_uncovered(faults_of):
    faults = faults_of(
        "".join(written(name, shape["dice"][:1], " with modifiers") for name, shape in SHAPES.items())
    )
    assert [fault.code for fault in faults] == ["table-gap"] * 5
    for name, words in UNCOVERED.items():
        assert any(f"`{name}` has no row {words}" in fault.message for fault in faults)


def test_intimidation_does_with_its_larger_dice(faults_of):
    faults = faults_of(written("intimidation", SHAPES["intimidation"]["dice"], " with modifiers"))
    assert {fault.message.partition("no row for ")[2] for fault in faults} == {
        f"{totals}, which {dice} can roll."
        for totals, dice in (("7, 8", "1d8"), ("7 to 10", "1d10"), ("7 to 12", "1d12"), ("7 to 20", "1d20"))
    }


def test_rows_for_modifiers_are_warnings_unless_declared(faults_of):
    assert [(it.code, it.severity) for it in faults_of(written("sablier", ["1d8"]))] == [
        ("row-unreachable", "warning")
    ] * 2
    assert faults_of(written("sablier", ["1d8"], " with modifiers")) == []
