"""What a player is told of an action that is not on offer."""

import pytest
from arbitre.presentation.reasons import reasons_against
from arbitre.presentation.story import voice_of
from arbitre.trials import run_examples

RULES = """\
enum Suit: cups "Cups", coins "Coins", swords "Swords"
kind Card "card":
    cst "Cost": int = 2
    st "Suit": Suit = cups
    in play if self.zone == shelf
Card axe "Axe"
Card ward "Ward":
    cannot sing
Card spy "Spy":
    cst: 7
extend Player:
    gld "Gold": int = 1
    pt "Pet": Card? = none
    hrt "Wounded": bool = true
    bk: int = 0
    zone hnd "hand": Card seen by owner
state rnd "Round": int = 1
state ngt "Night": bool = false
state code: int = 4 seen by nobody
zone shelf: Card
zone deck: Card seen by nobody
value pwr "Power"(c: Card) -> int = c.cst + 1
value is_rich(p: Player) -> bool = p.gld >= 10
value odd_sum -> int = rnd + 2
menu main
action sing "Sing" in main
action wait "Wait" in main
phase trn "Morning":
    while offer main to players[0] or "Leave":
        pass
phase game:
    move axe to players[0].hnd
    move ward to shelf
    move spy to deck
    trn()
"""
MANIFEST = "display: {hide: [bk], seats: [Ada, Bo]}"
GENERAL = "Its conditions are not met at the moment."


@pytest.fixture
def game_with(book_of):
    return lambda more, manifest="": book_of(RULES + more, MANIFEST + manifest).new_game(players=2)


SENTENCES = {
    "player.gld >= 3": "Your gold must be at least 3, not 1.",
    "2 < player.gld": "Your gold must be at least 3, not 1.",
    "player.gld >= axe.cst + 2": "Your gold must be at least 4, not 1.",
    "not (axe.cst > 1)": "The cost of Axe must be at most 1, not 2.",
    "rnd == 2": "The round must be exactly 2, not 1.",
    "rnd != 1": "The round must not be 1.",
    "rnd in 2..4": "The round must be between 2 and 4, not 1.",
    "pwr(axe) > 5": "The power of Axe must be at least 6, not 3.",
    "count(player.hnd) >= 2": "There must be at least 2 cards in Ada's hand, not 1.",
    "count(deck) == 0": "There must be nothing in the deck.",
    "count(players[1].hnd) > 0": "There must be a card in Bo's hand.",
    "axe in shelf": "Axe must be in the shelf.",
    "axe not in player.hnd": "Axe must not be in Ada's hand.",
    "axe.st in [coins, swords]": "The suit of Axe must be Coins or Swords.",
    "axe.st == coins": "The suit of Axe must be Coins.",
    "player.pt != none": "You have no pet.",
    "ngt": "“Night” must apply.",
    "not player.hrt": "“Wounded” must not apply to you.",
    "player.gld > 0 and rnd > 1 and ngt": "The round must be at least 2, not 1.",
    "player.pt != none and player.pt.cst > 1": "You have no pet.",
    "ngt or rnd > 1": "“Night” must apply, or the round must be at least 2, not 1.",
    "is_rich(player)": "Your gold must be at least 10, not 1.",
    "odd_sum > 5": GENERAL,
    "player.bk > 0": GENERAL,
    "any(c.cst > 5 for c in player.hnd)": GENERAL,
    "ngt and top(deck).cst == 7": "“Night” must apply.",
    "top(deck).cst == 1": "It depends on something that you cannot see.",
    "code > 4": "It depends on something that you cannot see.",
}


def actions_requiring(conditions):
    return "".join(f'action a{n} "{it}" in main:\n    requires {it}\n' for n, it in enumerate(conditions))


def test_a_condition_with_no_excuse_is_told_from_its_labels(game_with):
    reasons = game_with(actions_requiring(SENTENCES)).why_not()
    assert reasons == {"Sing": ["Ward forbids this."]} | {it: [words] for it, words in SENTENCES.items()}
    assert reasons["rnd == 2"][0].code == "requires rnd == 2"


def test_other_refusals_have_their_words(game_with):
    reasons = game_with(
        'action give "Give"(c "Which card?" from players[1].hnd) in main\n'
        'action take "Take"(c from players[1].hnd) in main\n'
        'action rob "Rob"(p from [player]) in main:\n    requires p != player\n'
        'action run "Run" in main\ncannot run if player.hrt\n'
        'action pry "Pry"(c from deck) in main:\n    requires c in shelf else "{c} is out of reach."\n'
    ).why_not()
    assert reasons == {
        "Sing": ["Ward forbids this."],
        "Give": ["There is nothing to choose for “Which card?”."],
        "Take": ["There is nothing to choose for this."],
        "Rob": ["Ada cannot be chosen for this."],
        "Run": ["“Wounded” must not apply to you."],
        "Pry": ["A card from the deck is out of reach."],
    }


def test_once_per_names_its_period_by_its_label(game_with):
    game = game_with(
        'action pray "Pray" in main:\n    once per trn\n'
        'action hone "Hone"(c from player.hnd) in main:\n    once per trn for c\n'
        'action nap "Nap" in main:\n    once per trn else "Enough sleep."\n'
    )
    for label in ("Pray", "Hone", "Nap"):
        game.choose([str(it) for it in game.decision.options].index(label))
    assert game.why_not() == {
        "Sing": ["Ward forbids this."],
        "Pray": ["You have already done this during “Morning”."],
        "Hone": ["This has already been done for Axe during “Morning”."],
        "Nap": ["Enough sleep."],
    }


def test_reasons_follow_the_locale_and_reach_only_the_seat_asked(game_with):
    game = game_with(actions_requiring(["count(player.hnd) >= 2"]), "\nlocale: fr")
    assert game.why_not()["Sing"] == ["C’est interdit par Ward."]
    assert game.why_not()["count(player.hnd) >= 2"][0].startswith("Il faut au moins 2 cards dans")
    assert reasons_against(game, game.decision, voice_of(game, 0, "en"))["Sing"] == ["Ward forbids this."]
    assert reasons_against(game, game.decision, voice_of(game, 1)) == {}


def test_a_failed_example_quotes_the_code(book_of):
    rules = RULES + 'action buy "Buy" in main:\n    requires player.gld >= 3\n'
    [outcome] = run_examples(book_of(rules + 'example "poor":\n    answer buy\n    game()\n'))
    assert "Why not: requires player.gld >= 3" in str(outcome.failure)
