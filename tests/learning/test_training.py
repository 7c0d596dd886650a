import math
import random

import arbitre
import pytest
from arbitre.bots import make_bot
from arbitre.learning import Learnt, LearntBot, portable, slimming, write_learnt
from arbitre.learning.learnt_files import to_text
from arbitre.learning.network import Head
from arbitre.playtesting import learn

PATIENCE = """\
extend Player:
    seeds: int = 0
phase game:
    for round in 1..4:
        for p in players:
            ask p "What now?":
                "Eat": p.score += 1
                "Sow": p.seeds += 1
    for p in players: p.score += 3 * p.seeds
"""
SIGNAL = """\
state light: bool = false
phase game:
    for p in players:
        light = random([true, false])
        if (ask p "Go?") == light: p.score += 1
"""
ERRAND = """\
use graph
kind Town is Node:
    zone pawns: Pawn
kind Pawn
kind Parcel:
    town: Town?
Town a: links: [b]
Town b: links: [c]
Town c: links: [d]
Town d: links: [e]
Town e: links: [f]
Town f: links: [g]
Town g: links: [a]
Pawn pawn
Parcel parcel
zone waiting: Parcel
phase game:
    let p = players[0]
    pawn.owner = p
    move parcel to waiting
    let here = random(every(Town))
    move pawn to here.pawns
    parcel.town = random([t for t in every(Town) if here.distance(t) == 2])
    repeat 2 times:
        here = ask p "Where?" one of here.neighbours
        move pawn to here.pawns
    finish [p] if here == parcel.town else []
"""


QUEST = """\
kind Tool:
    rule apply(): pass
Tool key:
    rule apply(): is_open = true
state is_open: bool = false
extend Player:
    zone bag: Tool
phase game:
    let p = players[0]
    if (ask p "Dig where?" one of 1..10) == 3: move key to p.bag
    let door = ask p "Which door?" one of 1..5
    let floor = ask p "Which floor?" one of 1..5
    let tool = ask p "With what?" one of [t for t in p.bag if door == 2 and floor == 4] or none
    let turns = ask p "How many turns?" one of 1..5
    if tool != none and turns == 5: tool.apply()
    finish [p] if is_open else []
"""


def played(book, learnt, seed):
    game, bot = book.new_game(seed=seed), LearntBot(learnt, random.Random(0), temperature=0)
    while game.decision:
        game.choose(bot(game, game.decision))
    return game


def choices(book, learnt, games=12):
    """The options of each first question, and the one that is taken."""
    for seed in range(games):
        game = book.new_game(seed=seed)
        index = LearntBot(learnt, random.Random(0), temperature=0)(game, game.decision)
        yield list(map(str, game.decision.options)), str(game.decision.options[index])


def test_it_gives_up_points_now_for_more_later(book_of):
    book = book_of(PATIENCE)
    assert played(book, learn(book, 240), 0).scores == [12, 12]


def test_its_answer_follows_the_position(book_of):
    book = book_of(SIGNAL)
    learnt = learn(book, 800)
    assert [played(book, learnt, seed).scores for seed in range(10)] == [[1, 1]] * 10


def test_it_finds_its_way_on_a_board(book_of):
    book = book_of(ERRAND, "players: 1")
    learnt = learn(book, 320)
    assert [played(book, learnt, seed).winners for seed in range(20)] == [[0]] * 20


def test_it_finds_the_thing_on_which_a_quest_hangs(book_of):
    """Taking the key, and then using it, happens by chance once in 2,500 games."""
    book = book_of(QUEST, "players: 1")
    assert played(book, learn(book, 800), 0).winners == [0]


def test_it_still_serves_after_an_edit_and_judges_a_new_card_by_its_fields(book_of, auction):
    learnt = learn(book_of(auction), 320)
    edited = auction.replace(
        "kind Card:",
        'rule idle(p: Player): p.score = ask p "Well?" one of 1..2\nkind Card:\n    size: int = 0',
    )
    edited = edited.replace("Card tin", 'Card gem "Gem": gold: 30\nCard tin').replace("Which?", "Pick one.")
    gold = {"Tin": 1, "Iron": 2, "Silver": 4, "Crown": 9, "Gem": 30}
    taken = list(choices(book_of(edited), learnt))
    assert all(chosen == max(options, key=gold.get) for options, chosen in taken)
    assert "Gem" in [chosen for _, chosen in taken]


def test_labels_play_no_part(book_of, auction):
    translated = (
        auction.replace('"Tin"', '"Étain"').replace('"Crown"', '"Iron"').replace("Which?", "Lequel ?")
    )
    assert to_text(learn(book_of(auction), 24)) == to_text(learn(book_of(translated), 24))


def test_the_file_depends_on_the_seed_and_not_on_the_workers(loaded):
    book = loaded("starter")
    alone = to_text(learn(book, 20, seed=5))
    assert to_text(learn(book, 20, seed=5, jobs=2)) == alone != to_text(learn(book, 20, seed=6))


def test_going_on_leaves_the_start_as_it_was(book_of, auction):
    book = book_of(auction)
    start = learn(book, 16)
    before = to_text(start)
    assert learn(book, 24, start=start).games == 40
    assert to_text(start) == before


def test_a_game_that_always_fails_is_told(book_of):
    book = book_of('phase game:\n    if ask players[0] "Well?": pass\n    fail "No way on."')
    with pytest.raises(arbitre.ArbitreError, match=r"(?s)every game ends in a rule error.*No way on"):
        learn(book, 100)


@pytest.mark.parametrize("seat", ["learnt", "mcts:10+learnt"])
def test_it_keeps_to_the_options_that_it_is_allowed(book_of, auction, tmp_path, seat):
    book = book_of(auction.replace(", 3)", ", 4)"))
    write_learnt(learn(book, 320), tmp_path / "bot.json")
    game = book.new_game(seed=1)
    labels = list(map(str, game.decision.options))
    allowed = [index for index, label in enumerate(labels) if label in ("Tin", "Silver")]
    bot = make_bot(f"{seat}:{tmp_path / 'bot.json'}", 0, game.decision.seat, book)
    assert labels[bot(game, game.decision)] == "Crown"
    assert labels[bot(game, game.decision, allowed)] == "Silver"


def test_without_chance_search_sees_the_reply_that_the_learnt_bot_would_miss(book_of, tmp_path):
    book = book_of(
        'phase game:\n    if not (ask players[0] "Dare?"): finish []\n'
        '    finish players[1 if (ask players[1] "Which?" one of 1..5) == 5 else 0]'
    )
    sure = [20.0, *[0.0] * 7]
    heads = {"game#1": Head({}, {"yes": sure}), "game#2": Head({}, {"is 1": sure})}
    write_learnt(Learnt(book.name, 2, heads=heads), tmp_path / "bot.json")
    game = book.new_game()
    plain, searching = (
        make_bot(f"{it}:{tmp_path / 'bot.json'}", 0, 0, book) for it in ("learnt", "mcts:400+learnt")
    )
    game.choose(plain(game, game.decision))
    assert not game.over
    game = book.new_game()
    game.choose(searching(game, game.decision))
    assert game.over


def test_a_huge_bot_is_rounded_and_loses_its_lightest_figures(monkeypatch):
    figures = {"always": [0.001], "heavy": [-0.512345], "light": [0.002], "nothing": [1e-17]}
    heads = {"ask": Head(figures, {"yes": [1e-17]})}
    assert slimming.slimmed(heads) == heads
    monkeypatch.setattr(slimming, "_FEW_ROWS", 3)
    assert slimming.slimmed(heads) == {
        "ask": Head({"always": [0.001], "heavy": [-0.5123], "light": [0.002]}, {"yes": [0.0]})
    }
    monkeypatch.setattr(slimming, "_MOST_ROWS", 1)
    assert list(slimming.slimmed(heads)["ask"].figures) == ["always", "heavy"]


def test_the_portable_functions_are_close_to_the_real_ones():
    assert all(portable.exp(-n / 4) == pytest.approx(math.exp(-n / 4), rel=1e-3) for n in range(33))
    assert all(portable.log(n) == pytest.approx(math.log(n), abs=1e-7) for n in (1, 2, 3, 10, 12345))
