import json
import re
from pathlib import Path

from arbitre.editor.completion import keywords

ROOT = Path(__file__).parent.parent.parent
TEXT = (ROOT / "grammar/rules.tmLanguage.json").read_text("utf-8")


def patterns(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from patterns(item)
    if isinstance(value, dict):
        yield value


def test_the_textmate_grammar_knows_every_keyword_of_the_parser():
    matches = " ".join(pattern.get("match", "") for pattern in patterns(json.loads(TEXT)))
    coloured = set(re.findall("[a-z]+", re.sub(r"\\.", " ", matches)))
    assert "instead" in keywords()
    assert [word for word in keywords() if word not in coloured] == []


def test_the_extension_names_the_grammar_and_the_grammar_its_own_parts():
    grammar = json.loads(TEXT)
    extension = json.loads((ROOT / "editors/vscode/package.json").read_text("utf-8"))
    assert [it["scopeName"] for it in extension["contributes"]["grammars"]] == [grammar["scopeName"]]
    included = {pattern["include"] for pattern in patterns(grammar) if "include" in pattern}
    assert included == {f"#{name}" for name in grammar["repository"]}
