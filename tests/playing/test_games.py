import json
from hashlib import blake2b

import arbitre
import pytest
from arbitre.playing import state_of

CARDS = """
    kind Card
    Card ace
    Card king
    Card queen
    extend Player:
        zone hand: Card seen by owner
"""


def labels(decision):
    return [str(option) for option in decision.options]


@pytest.mark.parametrize("bad", [-1, 2, "0", None, 0.0, True, (1, 2)])
def test_a_bad_choice_raises_and_changes_nothing(bad):
    game = arbitre.load("kuhn").new_game(seed=1)
    before = game.decision, game.journal
    with pytest.raises(arbitre.ChoiceError):
        game.choose(bad)
    assert (game.decision, game.journal) == before


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"players": 5}, "2 to 3 players"),
        ({"players": 3}, "Teams are equal"),
        ({"options": {"round": 1}}, "`rounds`"),
        ({"options": {"rounds": "2"}}, "whole number"),
        ({"options": {"rounds": 10}}, "at most 9"),
        ({"seed": "x"}, "whole number"),
        ({"chance": "loaded"}, "explicit"),
    ],
)
def test_a_bad_setup_is_refused(book_of, setting, words):
    rules = 'requires count(players) % 2 == 0 else "Teams are equal."\nphase game: pass'
    book = book_of(rules, "players: 2-3\noptions:\n  rounds: {default: 1, max: 9}")
    with pytest.raises(arbitre.SetupError, match=words):
        book.new_game(**setting)


def test_draws_are_the_documented_hash(book_of):
    game = book_of("phase game:\n  for p in players: p.score = roll 1d1000").new_game(seed=-42)
    digests = [blake2b(n.to_bytes(8, "big"), key=b"-42", digest_size=16).digest() for n in (0, 1)]
    assert game.scores == [int.from_bytes(digest, "big") % 1000 + 1 for digest in digests]


def test_explicit_chance_has_weights_and_real_dice_leave_shuffles_to_the_seed(book_of):
    book = book_of(
        "die d: 1, 1, 5\nphase game:\n  say shuffled(1..3)\n  players[0].score = roll d by players[1]"
    )
    game = book.new_game(chance="explicit")
    assert (game.decision.kind, game.decision.weights) == ("chance", (1, 1, 1))
    game = book.new_game(chance="dice")
    assert (labels(game.decision), game.decision.weights, game.decision.seat) == (["1", "5"], (2, 1), 1)
    game.choose(1)
    assert game.over and game.scores == [5, 0] and game.winners == [0]


def test_single_answers_are_journalled_and_asked_only_on_request(book_of):
    book = book_of('phase game: say ask players[1] "Only?" one of [7]')
    assert book.new_game().journal == [
        {"kind": "player", "seat": 1, "in": "game", "answer": 7, "single": True}
    ]
    assert labels(book.new_game(ask_single=True).decision) == ["7"]


def test_parameters_are_asked_in_turn_and_can_be_taken_back(book_of):
    game = book_of("""
        menu main
        action wait in main
        action add(a "First?" from 1..3, only from [0], b from 1..3) in main:
            requires a + b >= 5
            player.score = 10 * a + b
        action fly in main:
            requires false else "You have no wings."
        phase game: offer main to players[0] or "Leave"
    """).new_game()
    assert labels(game.decision) == ["wait", "add", "Leave"] and not game.decision.can_go_back
    assert game.why_not() == {"fly": ["You have no wings."]}
    game.choose(1)
    assert (game.decision.prompt, labels(game.decision)) == ("First?", ["2", "3"])
    game.choose(1)
    game.back()
    assert game.decision.prompt == "First?"
    game.choose(0)
    assert game.scores == [23, 0] and [line["text"] for line in game.log(1)] == ["Player 1: add (2, 0, 3)"]


def test_sealed_questions_are_open_together(book_of):
    game = book_of("""
        phase game:
            let bids = secretly {p: ask p "Bid?" one of 1..3 for p in players}
            for p in players: p.score = bids[p]
    """).new_game()
    first, second = game.decisions
    game.choose(2, second)
    assert game.decisions == [first] and "3" not in json.dumps([game.log(0), game.view(0)])
    with pytest.raises(arbitre.ChoiceError):
        game.choose(0, second)
    game.choose(0)
    assert game.scores == [1, 3]


def test_unseen_options_are_places_in_an_order_that_tells_nothing(book_of):
    book = book_of(f"""{CARDS}
    phase game:
        move shuffled(every(Card)) to players[1].hand
        move ask players[0] "Which?" one of every(Card) to players[0].hand
    """)
    for seed in range(6):
        game = book.new_game(seed=seed)
        assert labels(game.decision) == [f"[hand (Player 2) #{n}]" for n in (1, 2, 3)]
        assert game.view(0)["players"][1]["zones"]["hand"] == [
            {"hidden": True, "position": n} for n in (1, 2, 3)
        ]
        first = game.view(1)["players"][1]["zones"]["hand"][0]
        game.choose(0)
        assert game.view(0)["players"][0]["zones"]["hand"] == [first]


def test_a_clone_in_a_nested_interrupt_is_independent(book_of):
    game = book_of("""
        rule hit: players[0].score += 100
        instead of hit:
            players[0].score += sum(ask p "How much?" one of 1..2 for p in players)
            proceed
        phase game: hit()
    """).new_game()
    game.choose(0)
    clone = game.clone()
    game.choose(0)
    clone.choose(1)
    assert (game.scores[0], clone.scores[0], len(game.journal), len(clone.journal)) == (102, 103, 2, 2)


def test_a_rule_error_shows_the_chain_and_the_seed_and_can_be_saved(book_of, tmp_path):
    game = book_of("""\
        value half(n: int) -> int = 1 / n
        rule inner: say half(ask players[0] "n?" one of 0..1)
        phase game: inner()
    """).new_game(seed=77)
    with pytest.raises(
        arbitre.RuleError, match=r"(?s)zero.*game\.rules:1: value half.*seed was 77"
    ) as caught:
        game.choose(0)
    assert [link.line for link in caught.value.chain] == [1, 2, 3]
    with pytest.raises(arbitre.ChoiceError):
        game.choose(1)
    game.save(tmp_path / "save.json")
    assert str(arbitre.resume(tmp_path / "save.json").error) == str(caught.value)


TODOS = """
    value purse -> int = todo "No sum" else 10
    phase game:
        if ask players[0] "Go?": players[0].score += 1
        players[0].score += purse + purse
        todo "Who pays"
"""


def test_a_todo_is_skipped_or_fatal(book_of):
    game = book_of(TODOS).new_game()
    game.choose(0)
    assert game.scores == [21, 0]
    with pytest.raises(arbitre.RuleError, match="not written yet: No sum"):
        book_of(TODOS).new_game(todo="fail").choose(0)


def test_a_todo_is_put_to_a_referee(book_of, tmp_path):
    game = book_of(TODOS).new_game(todo="ask")
    game.choose(0)
    for ruling in ("12", "Player 2 gains a point", "Go on"):
        assert game.decision.kind == "referee"
        game.choose(labels(game.decision).index(ruling))
    game.save(tmp_path / "save.json")
    assert game.scores == arbitre.resume(tmp_path / "save.json").scores == [25, 1]


def test_a_question_for_a_point_offers_some_and_takes_any(book_of, tmp_path):
    book = book_of("""
        use geometry
        phase game:
            let x = ask players[0] "Where?" place x in disc(point(0, 0), 5) where x.y > 0 suggest [point(1, 1), point(9, 9)]
            players[0].score = round(x.x * 1000) + roll 1d1000
    """)
    game = book.new_game(seed=1)
    assert (
        labels(game.decision)[0] == "(1, 1)" and len(game.decision.options) == 9 and state_of(game).draws == 0
    )
    for illegal in ((3, 4.01), (1, -1), (1, "x"), (1, float("nan"))):
        with pytest.raises(arbitre.ChoiceError):
            game.choose(illegal)
    other = game.clone()
    game.choose((3, 4))
    other.choose(0)
    game.save(tmp_path / "save.json")
    assert arbitre.resume(tmp_path / "save.json").scores[0] == other.scores[0] + 2000


@pytest.mark.filterwarnings("error")
def test_generated_code_draws_no_warning_from_python(book_of):
    game = book_of('phase game:\n    if ["a"][0] != "b" and 1 != none: players[0].score = 1').new_game()
    assert game.scores == [1, 0]
