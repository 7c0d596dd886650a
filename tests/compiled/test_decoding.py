import json
from pathlib import Path

import pytest
from arbitre.compiled.rulebook import from_json
from arbitre.compiled.trees import Privacy
from arbitre.compiled.types import TypeReader

FORMATS = Path(__file__).parents[1] / "formats"
COMPILED = [
    path for path in sorted(FORMATS.rglob("*.json")) if b'"arbitre-rulebook"' in path.read_bytes()[:60]
]


@pytest.mark.parametrize("path", COMPILED, ids=lambda path: path.stem)
def test_a_released_file_is_decoded_with_nothing_lost(path):
    document = json.loads(path.read_bytes())
    assert from_json(document).to_json() == document


def test_types_are_read_into_their_parts():
    read = TypeReader(["Thing", "Card", "row of loot"], ["Suit"])
    nested = read("{Suit: [Card?]}?")
    assert (nested.tag, nested.plain.tag, nested.plain.of[0].enum) == ("maybe", "map", 0)
    assert nested.plain.item.innermost.kind == 1 and str(nested) == "{Suit: [Card?]}?"
    assert read("Table(row of loot)").item.kind == 2
    assert read("{[int]: {int: real}}").item.item.tag == "real"


def test_privacy_is_decoded(book_of):
    rules = """
        phase game:
            let p = players[0]
            let open = ask p "?" one of 1..2
            let hidden = ask p "?" up to 1 of 1..2 privately
            let sealed = secretly {p: ask p "?" one of 1..2}
    """
    graph = from_json(book_of(rules).document).graph
    found = {(node.value, node.privacy) for op in ("ask_one", "question") for _, node in graph.find(op)}
    assert found == {("one", Privacy.PUBLIC), ("subset", Privacy.PRIVATE), ("one", Privacy.SEALED)}
