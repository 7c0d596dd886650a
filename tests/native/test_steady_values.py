"""The native engine keeps a value's result until what it reads changes. No game may show that."""

import pytest
from arbitre.playing import state_of
from arbitre.runtime.secrets import ONLOOKER, read

from .lockstep import play_in_lockstep, play_whole

CARDS = """
kind Card:
    cost: int = 1
    bonus: int = 0 until day ends
Card ace "Ace":
    cost: 10
Card two "Two":
    cost: 2
value price(c: Card) -> int = c.cost + c.bonus
value total -> int = sum(price(c) for c in every(Card))
value above(least: int) -> [Card] = [c for c in every(Card) if price(c) > least]
phase day:
    ace.bonus = 5
    say "{total}"
phase game:
    say "{total}"
"""
CASES = {
    "a field is assigned": ('two.cost = 3\n    say "{total}"', ["13"]),
    "a field goes back to its first value": ('day()\n    say "{total}"', ["17", "12"]),
    "a thing is made": ('new Card "Odd"()\n    say "{total}"', ["13"]),
    "a thing is destroyed": ('destroy two\n    say "{total}"', ["10"]),
    "a list is kept": (
        'for least in [1, 5, 1, 5]: say "{count(above(least))}"\n    two.cost = 6\n    say "{above(5)}"',
        ["2", "1", "2", "1", "Ace, Two"],
    ),
    "an effect adjusts a kept result": (
        'until game ends:\n        adjust total: result += 100\n    say "{total}"',
        ["112"],
    ),
}


@pytest.mark.parametrize(("lines", "expected"), CASES.values(), ids=CASES)
def test_a_result_follows_what_it_reads(book_of, lines, expected):
    game = play_in_lockstep(book_of(f"{CARDS}    {lines}\n"), 2, 0, words=True)
    said = [read(it[2], ONLOOKER) for it in state_of(game).entries() if it[0].topic == "say"]
    assert said == ["12", *expected]


def test_a_kept_result_does_not_outlive_a_thing_that_it_read(book_of):
    rules = """
    kind Token:
        size: int = 1
    kind Card:
        token: Token? = none
    Card ace "Ace"
    value weight(c: Card) -> int = count(every(Card)) * c.token.size
    phase game:
        ace.token = new Token "Chip"()
        say "{weight(ace)}"
        destroy ace.token
        say "{weight(ace)}"
    """
    assert play_whole(book_of(rules), ["random"] * 2, 0).status != "finished"


def test_each_use_of_a_kept_result_counts_towards_the_step_limit(book_of):
    rules = """
    kind Card:
        cost: int = 1
    Card ace "Ace":
        copies: 1000
    value total -> int = sum(c.cost for c in every(Card))
    phase game:
        for c in every(Card): c.cost = 2
        repeat 3000 times: players[0].score = total
    """
    assert play_whole(book_of(rules), ["random"] * 2, 0).status != "finished"


HIDDEN = """
kind Card:
    cost: int = 0
Card low "Low":
    cost: 1
    copies: 3
Card high "High":
    cost: 9
zone deck: Card seen by nobody
extend Player:
    next: Card? = none seen by nobody
value prospect(p: Player) -> int = p.next.cost + count(every(Card))
phase game:
    move every(Card) to deck
    shuffle deck
    for p in players: p.next = random(deck)
    repeat 6 times:
        for p in players:
            let before = prospect(p)
            let bet = ask p "How much?" one of 0..3
            p.score += bet * (prospect(p) - 7)
"""


@pytest.mark.parametrize("seed", range(4))
def test_a_search_does_not_use_results_from_the_real_game(book_of, seed):
    assert play_whole(book_of(HIDDEN), ["mcts:12", "random"], seed).status == "finished"
