import arbitre
import pytest


@pytest.mark.parametrize(
    ("manifest", "line", "words"),
    [
        ("playres: 2", 2, "`players`"),
        ("players: many", 2, "a range such as 2-4"),
        ("players: 4-2", 2, "smaller number first"),
        ("language: 9", 2, "Upgrade"),
        ("hook_order: chaos", 2, "fixed, owner"),
        ("options:\n  rounds: {min: 1}", 3, "no `default`"),
        ("options:\n  rounds: {default: 0, min: 1}", 3, "at least 1"),
        ("options:\n  rounds: {default: a, type: Mood}", 3, "no enum called `Mood`"),
        ("data:\n  - file: cards.csv", 3, "no `kind`"),
        ("data:\n  - {file: cards.csv, kind: Card}", 3, "no file `cards.csv`"),
        ("data:\n  - {file: ../secret.csv, kind: Card}", 3, "outside"),
        ("data: cards.csv", 2, "a list"),
        ("extends: nowhere", 2, "no rulebook called"),
        ("extends: .", 2, "extending itself"),
        ("title: a\ntitle: b", 3, "title"),
        ("display:\n  summary: picture", 3, "`picture`"),
    ],
)
def test_a_fault_names_its_line_and_cause(faults_of, manifest, line, words):
    [fault] = faults_of("kind Card", manifest)
    assert fault.file.endswith("rulebook.yaml") and fault.line == line
    assert words in f"{fault.message} {fault.hint}"


@pytest.mark.parametrize("written", ["2-4", "2 – 4", "2..4", "[2, 4]", "{min: 2, max: 4}", "2 to 4"])
def test_a_range_of_players_as_people_write_it(book_of, written):
    assert book_of("", f"players: {written}").players == range(2, 5)


def test_a_misspelt_name_and_a_bare_folder_are_explained(tmp_path):
    with pytest.raises(arbitre.RulebookError, match="Did you mean `kuhn`"):
        arbitre.load("khun")
    (tmp_path / "rulebook.yml").write_text("name: x")
    with pytest.raises(arbitre.RulebookError, match=r"Rename `rulebook\.yml`"):
        arbitre.load(tmp_path)


def test_hidden_files_and_nested_rulebooks_are_left_out(write_book):
    folder = write_book("value a = 1")
    (folder / "._game.rules").write_bytes(b"\0\5\x16\7")
    write_book("value a = 2", name="inner").rename(folder / "inner")
    assert arbitre.load(folder).document["files"] == ["built-in", "book/game.rules"]


def test_an_overlay_removes_a_file_or_the_examples_of_its_base(write_book, book_of):
    write_book(
        'kind Card\nexample "Old": pass', name="base", more_rules="Card ace\nextend Card: cost: int = 1"
    )
    book = book_of(
        'remove examples\nremove "more.rules"\nCard ace "New"\nexample "New": pass', "extends: ../base"
    )
    listed = [[entry["name"] for entry in book.document[section]] for section in ("examples", "fields")]
    assert listed == [["New"], ["score"]] and [thing["label"] for thing in book.document["things"]] == ["New"]


def test_a_rulebook_compiles_the_same_from_inside_its_folder(write_book, monkeypatch):
    folder = write_book("phase game: pass")
    outside = arbitre.load(folder)
    monkeypatch.chdir(folder)
    inside = arbitre.load(".")
    assert inside.document == outside.document and inside.warnings == []


def test_a_value_may_be_written_as_a_block(write_book):
    folder = write_book()
    (folder / "rulebook.yaml").write_text("name: >\n  caravan\nplayers: |\n  2-4\n")
    book = arbitre.load(folder)
    assert (book.document["name"], book.players) == ("caravan", range(2, 5))


@pytest.mark.parametrize("name", [">\n  two words", "|\n  two\n  lines", '"a\\ufeffb"'])
def test_no_faulty_name_slips_between_the_two_validators(write_book, name):
    folder = write_book()
    (folder / "rulebook.yaml").write_text(f"name: {name}\n")
    with pytest.raises(arbitre.RulebookError, match="name"):
        arbitre.load(folder)


def test_a_manifest_may_still_be_in_its_code_fence(write_book):
    folder = write_book()
    (folder / "rulebook.yaml").write_text("```yaml\nname: caravan\n```\n")
    assert arbitre.load(folder).document["name"] == "caravan"


def test_an_option_may_be_no_in_french(book_of):
    book = book_of("value v -> bool = not options.gentle", "options:\n  gentle: non")
    assert book.document["options"][0]["default"] is False
