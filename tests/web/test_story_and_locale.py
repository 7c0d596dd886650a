"""What the server sends for people to read, beside what it sends for programs."""

import json

import arbitre
import pytest
from websockets.exceptions import ConnectionClosed

pytestmark = pytest.mark.xdist_group("web")


def plain(text):
    return text.replace("\u00a0", " ")


def test_a_question_is_worded_for_people_and_keeps_its_options_for_programs(french):
    tokens = french.table()
    first, second = french.watch(tokens[0]), french.watch(tokens[1])
    table = first.state["table"]
    assert (table["names"], table["labels"]) == (["Player 1", "Player 2"], ["Joueur 1", "Joueur 2"])
    assert table["tip"] == "Gardez une bûche."
    assert [player["standing"] for player in first.state["players"]] == ["2 en main"] * 2
    assert first.send("explain", question=0) == (200, {"reasons": [["Dormir", ["Il fait trop froid."]]]})
    first.answer("Brûler")
    question = first.state["question"]
    assert [option["label"] for option in question["options"]] == ["Bûche", "Bûche"]
    (offer,) = question["offers"]
    assert (offer["label"], offer["indexes"], offer["note"]) == ("Bûche ×2", [0, 1], "chauffe de 2")
    first.answer()
    question = second.until(lambda state: state["question"])["question"]
    assert question["about"]["text"] == "Joueur 1 brûle Bûche."
    assert {it["label"] for it in question["options"]} == {"Yes", "No"}
    assert {it["label"] for it in question["offers"]} == {"Oui", "Non"}


def test_each_entry_comes_once_and_none_tells_of_a_private_question(french):
    before = set(french.data.glob("*/game.json"))
    tokens = french.table(("human", "random"))
    page, program = french.watch(f"{tokens['onlooker']}?log=no"), french.watch(tokens[0])
    program.answer()
    program.answer()
    for watcher in (page, program):
        watcher.until(lambda state: state["result"])
    (save,) = set(french.data.glob("*/game.json")) - before
    game = arbitre.resume(save)
    assert program.log == [line["text"] for line in game.log(0)]
    assert (program.story, page.story) == (arbitre.story(game, 0), arbitre.story(game, None))
    assert [entry["kind"] for entry in page.story if not entry["detail"]][-3:] == ["action", "roll", "say"]
    assert not any("log" in json.loads(message) for message in page.messages)


def test_refusals_and_rolls_are_in_the_rulebooks_language(french):
    for path, body, words in [
        ("tables", {"seats": [{}]}, "Veillée se joue à 2 joueurs, pas à 1."),
        ("tables", {"seats": [{"name": "Joueur 2"}, {}]}, "Deux places s’appellent Joueur 2."),
        ("tables", {"seats": [{}, {}], "options": {"mise": 4}}, "« mise » vaut au plus 3."),
        ("roll", {"dice": "2d"}, "Impossible de lancer ces dés."),
        (f"t/{french.table()[0]}/answer", {"question": 0, "choice": 9}, "Ce choix n’est pas proposé."),
    ]:
        status, reply = french.request(path, body)
        assert status == 400 and plain(reply["error"]).startswith(words)
    with pytest.raises(ConnectionClosed, match="ne mène à aucune table"):
        french.watch("nothing")
    rolled = french.request("roll", {"table": "vent"})[1]
    assert rolled["then"][0].startswith("Roll of 2d6")
    assert rolled["story"][0]["text"].startswith("Jet de 2d6")


def test_another_locale_can_be_picked(serve):
    server = serve("tictactoe", "--locale", "fr")
    assert server.request("words")[1]["texts"]["Close"] == "Fermer"
    assert server.watch(server.table()[1]).send("why", question=0)[1]["error"].startswith("Cette question")
