import pytest
from arbitre.sheets import read_records, read_yaml


def test_scalars_stay_as_written(save):
    tree = read_yaml(save("a: [010, No, 1.10, 3:1, 2024-01-02, 'null', None]\nb:\nc: ~\non: null\n"))
    words = ["010", "No", "1.10", "3:1", "2024-01-02", "null", "None"]
    assert tree.plain == {"a": words, "b": "", "c": "", "on": ""}
    assert tree.value["c"].key_span[1:] == (3, 1, 1)


@pytest.mark.parametrize(
    "content",
    [
        "- name: a\n  cost: 1\n- {name: b, cost: 1}\n",
        "---\ncards:\n  - name: a\n    cost: 1 # cheap\n  -\n  - name: b\n    cost: 1\n---\n",
        "a:\n  cost: 1\nb:\n  name: b\n  cost: 1\n",
        "- &base {name: a, cost: 1}\n- <<: *base\n  name: b\n",
        '[{"name": "a", "cost": 1}, {"name": "b", "cost": 1}]',
    ],
)
def test_every_shape_gives_the_same_records(save, cards, content):
    assert cards(save(content, "c.yaml")) == [{"name": "a", "cost": "1"}, {"name": "b", "cost": "1"}]


@pytest.mark.parametrize(
    ("content", "code", "line", "words"),
    [
        ("- a: 1\n  b: 2\n  a: 3\n", "duplicate-key", 3, "line 1"),
        ("- Coût: 1\n  cout: 3\n", "duplicate-key", 2, "line 1"),
        ("a:\n  name: A\n", "duplicate-key", 2, "already named"),
        ("- a: Choose: draw\n", "yaml-syntax", 1, "colon followed by a space"),
        ("- a: 1\n\tb: 2\n", "yaml-syntax", 2, "a tab"),
        ("a:\n\xa0\xa0b: 2\n", "yaml-syntax", 2, "no-break"),
        ("- a:\xa01\n  b: 2\n", "yaml-syntax", 1, "no-break"),
        ("- a: 1\n  b:2\n- a: 2\n", "yaml-syntax", 2, "lacks a colon"),
        ('- a: "open\n- a: 2\n', "yaml-syntax", 1, "never closed"),
        ("- a: 'l'or'\n", "yaml-syntax", 1, "closing quote"),
        ("- a: {c} wins\n", "yaml-syntax", 1, "cannot start with {"),
        ("- a: 1\n b: 2\n", "yaml-syntax", 2, "indentation"),
        ("- a: Card #1\n", "yaml-syntax", 1, "comment"),
        ("- a: #ff0000\n", "yaml-syntax", 1, "comment"),
        ("- a: !!python/name:len\n", "yaml-syntax", 1, "tag"),
        ("- a: x\x1by\n", "yaml-syntax", 1, "U+001B"),
        ("- &a [*a]\n", "yaml-syntax", 1, "refers to no"),
        ("- a: 1\n---\n- a: 2\n", "yaml-syntax", 3, "second"),
        ("just words", "expected-records", 1, "text"),
        ("name: a\ncost: 2\n", "expected-records", 1, "key: value"),
    ],
)
def test_faults_name_their_cause(save, refusal, content, code, line, words):
    found = refusal(read_records, save(content, "c.yaml"))
    assert (found.code, found.line) == (code, line)
    assert words in found.message


def aliases(levels, copies, seed):
    lines = [f"l{at}: &l{at} [{', '.join([f'*l{at - 1}'] * copies)}]" for at in range(1, levels)]
    return "\n".join([f"l0: &l0 {seed}", *lines])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[" * 100_000, "nesting"),
        (aliases(60, 1, "x"), "nesting"),
        (aliases(12, 9, "x"), "values"),
        (aliases(5, 9, "x" * 100_000), "characters"),
    ],
    ids=["brackets", "deep aliases", "many aliases", "long aliases"],
)
def test_limits(save, refusal, content, words):
    found = refusal(read_yaml, save(content))
    assert found.code == "file-too-large"
    assert words in found.message


@pytest.mark.parametrize(
    "scalar",
    [
        "draw oops now",
        "&anchor draw oops now",
        "draw\n  oops now",
        "'it''s oops'",
        '"say \\"\\u00e9\\"\\n oops"',
        "|\n  if x:\n\n      oops now\n",
        ">- # note\n  draw\n  oops now\n",
    ],
)
def test_a_place_in_a_scalar_is_found_in_the_file(save, scalar):
    cell = read_yaml(save(f"é: 1\nrules: {scalar}\n")).value["rules"]
    line, text = next((at, text) for at, text in enumerate(cell.value.split("\n"), 1) if "oops" in text)
    span = cell.span_at(line, text.index("oops") + 1, 4)
    assert span.source.lines[span.line - 1][span.column - 1 :][: span.width] == "oops"
