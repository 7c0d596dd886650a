"""Learning and search give the same on both engines, to the bit."""

import pickle

import pytest
from arbitre.learning import Course, train, training, write_learnt
from arbitre.learning.learnt_files import to_text
from arbitre.learning.pupils import lessons_of
from arbitre.playtesting import Plan, learn
from arbitre.playtesting.games import outcomes

ENGINES = ("native", "python")
ODDS_AND_ENDS = """\
enum Mood: calm, wild
kind Card:
    weight: real = 0.3
    secret: int = 2 seen by owner
    moods: {Mood: int} = {wild: 3}
Card low: copies: 3
Card high: copies: 3, weight: 40000000000.5
zone deck: Card seen by nobody
state large: int = 9000000000
extend Player:
    zone hand: Card seen by owner
    zone pack: Card seen by nobody
adjust sees(viewer, thing is Card) if thing.zone == deck: result = viewer.seat == 1

phase game:
    move shuffled(every(Card)) to deck
    for p in players:
        move ask p "Which of {count(deck)}, {next_seat(p)}?" up to 2 of deck privately to p.hand
        p.score += ask p "How many?" one of [-30, 1, 2]
        if (ask p "Which word?" one of ["this", "that"]) == "this": p.score += roll 1d3
        if count(ask p "Which moods?" one of [[calm], [calm, wild]]) == 2: p.score -= 1
        move top(deck) to ask p "Where?" one of [p.hand, p.pack]
        if (ask p "Which share?" one of [0.5, 1.5]) > 1 and roll 1d6 == 1: fail "A rule error."
"""


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("tictactoe", 2, {}),
        ("connect_four", 2, {}),
        ("leduc", 2, {}),
        ("guild", 2, {"rounds": 4}),
        ("atoll", 3, {"storms": 2}),
        ("xiii", 3, {"tours": 2}),
        ("simulacres", 2, {"tours": 4}),
        ("complots", 3, {}),
        ("transport", 2, {"tours": 1}),
        ("baston", 2, {"tours_max": 4}),
    ],
)
def test_the_learnt_file_is_the_same(loaded, name, players, options):
    native, python = (learn(loaded(name), 10, players, options, engine=it) for it in ENGINES)
    assert to_text(native) == to_text(python) and len(native.heads) > 1


def test_it_is_the_same_in_a_long_training(loaded, monkeypatch):
    monkeypatch.setattr(training, "_HASTY_GAMES", 10)
    native, python = (learn(loaded("kuhn"), 40, engine=it) for it in ENGINES)
    assert to_text(native) == to_text(python)


def test_it_is_the_same_with_rare_values_rule_errors_threads_and_workers(book_of):
    book = book_of(ODDS_AND_ENDS)
    expected = to_text(learn(book, 40, engine="python"))
    assert to_text(learn(book, 40, engine="native")) == expected
    assert to_text(learn(book, 40, jobs=3, engine="native")) == expected
    course = Course(book, 2, engine="native")

    def as_on_a_cluster(*share):
        return pickle.loads(pickle.dumps(lessons_of(course, *pickle.loads(pickle.dumps(share)))))

    assert to_text(train(course, 40, sharing=as_on_a_cluster)) == expected


@pytest.mark.parametrize(
    ("name", "options", "seats"),
    [
        ("tictactoe", {}, ["mcts:60", "mcts:40+learnt:FILE"]),
        ("kuhn", {}, ["mcts", "mcts:20+learnt:FILE"]),
        ("starter", {"nights": 1}, ["mcts:20", "learnt:FILE"]),
        ("guild", {"rounds": 4}, ["mcts:4+learnt:FILE", "learnt:FILE"]),
        ("xiii", {"tours": 1}, ["mcts:6", "mcts:4+learnt:FILE"]),
        ("simulacres", {"tours": 2, "parties": 1}, ["mcts:6", "mcts:4+learnt:FILE"]),
    ],
)
def test_the_bots_play_the_same_games(loaded, tmp_path, name, options, seats):
    book, file = loaded(name), tmp_path / "bot.json"
    write_learnt(learn(book, 64, 2, options), file)
    seats = [seat.replace("FILE", str(file)) for seat in seats]
    native = Plan(book, seats, options, engine="native").native.play(range(2))
    python = outcomes(Plan(book, seats, options, engine="python"), 0, range(2))
    assert [(it.choices, it.scores, it.uses) for it in native] == [
        (it.choices, it.scores, it.uses) for it in python
    ]


def test_a_learnt_bot_leaves_a_loop_that_it_likes(book_of, tmp_path):
    rules = """
        phase game:
            repeat {times} times:
                if not (ask players[0] "Again?"): finish players[1]
                players[0].score += 1
    """
    learnt = learn(book_of(rules.format(times=3)), 600, 2)
    write_learnt(learnt, path := tmp_path / "bot.json")
    book, seats = book_of(rules.format(times=50_000)), [f"learnt:{path}", "random"]
    [fast], [slow] = (outcomes(Plan(book, seats, engine=it), 0, [0]) for it in ENGINES)
    assert fast.choices == slow.choices
    assert 200 < len(slow.choices) < 1_000
