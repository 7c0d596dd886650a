"""The language's meanings are tested in the language: each topic is one file of examples."""

import shutil
from pathlib import Path

import arbitre
import pytest
from arbitre.trials import run_examples

HERE = Path(__file__).parent


def assert_examples_pass(folder):
    outcomes = list(run_examples(arbitre.load(folder)))
    assert outcomes
    assert "\n".join(f"{outcome.name}\n{outcome.failure}" for outcome in outcomes if not outcome.passed) == ""


@pytest.mark.parametrize("topic", sorted(HERE.glob("topics/*.rules")), ids=lambda path: path.stem)
def test_topic(topic, tmp_path):
    shutil.copy(topic, tmp_path)
    (tmp_path / "rulebook.yaml").write_text("name: topic\nplayers: 2-3\n")
    assert_examples_pass(tmp_path)


@pytest.mark.parametrize("manifest", sorted(HERE.glob("*/rulebook.yaml")), ids=lambda path: path.parent.name)
def test_rulebook(manifest):
    assert_examples_pass(manifest.parent)
