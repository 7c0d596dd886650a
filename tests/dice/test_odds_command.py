import json

import pytest
from arbitre.cli.odds import odds
from arbitre.dice import DiceError
from click.testing import CliRunner


def run(*words):
    return CliRunner().invoke(odds, words, catch_exceptions=False)


@pytest.mark.parametrize(
    ("words", "distribution", "mean"),
    [
        (["2d2"], {"2": "1/4", "3": "1/2", "4": "1/4"}, "3/1"),
        (["-1d2"], {"-2": "1/2", "-1": "1/2"}, "-3/2"),
        (["-2d2kh1"], {"-2": "3/4", "-1": "1/4"}, "-7/4"),
        (["1", "d", "2", "-", "1"], {"0": "1/2", "1": "1/2"}, "1/2"),
        (["1d2", "-3"], {"-2": "1/2", "-1": "1/2"}, "-3/2"),
        (["0d6"], {"0": "1/1"}, "0/1"),
    ],
)
def test_json(words, distribution, mean):
    expected = {"distribution": distribution, "mean": mean}
    assert json.loads(run(*words, "--format", "json").stdout) == expected
    assert json.loads(run("--format=json", *words).stdout) == expected


def test_histogram():
    assert run("2d2kh1").stdout.splitlines() == [
        "2d2kh1: from 1 to 2, mean 1.75",
        "",
        "total  exact  chance  at least  at most",
        "    1    1/4  25.00%   100.00%   25.00%  " + "#" * 10,
        "    2    3/4  75.00%    75.00%  100.00%  " + "#" * 30,
    ]


@pytest.mark.parametrize(
    ("text", "mean"), [("3d6kh0", "0"), ("4d4", "10"), ("2d6kh1", "about 4.47 (161/36)")]
)
def test_mean(text, mean):
    assert run(text).stdout.splitlines()[0].endswith(f"mean {mean}")


def test_a_small_chance_is_not_shown_as_none():
    lines = run("30d6").stdout.splitlines()
    assert lines[4].split() == ["31", "<0.01%", ">99.99%", "<0.01%"]
    assert "--format json" in lines[-1]


def test_bad_dice_and_bad_usage_differ():
    with pytest.raises(DiceError, match="at least 1 side"):
        run("2d0")
    assert run().exit_code == 2
    assert run("2d6", "--fromat", "json").exit_code == 2
