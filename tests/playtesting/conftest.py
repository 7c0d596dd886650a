import pytest

DUEL = """
kind Card:
    bonus: int = 0
Card ash "Ash"
Card birch "Birch"
Card cedar "Cedar"
Card elm "Elm"
Card fir "Fir"
{oak}
zone deck: Card
extend Player:
    zone hand: Card
phase game:
    move every(Card) to deck
    for p in players:
        move random(deck) to p.hand
    let luck = roll 1d10
    if luck.total + top(players[0].hand).bonus - top(players[1].hand).bonus > 5:
        finish players[0]
    finish players[1]
"""


@pytest.fixture
def duel(write_book):
    """Each seat gets one card and wins half the time. Each point of the oak's bonus is worth a face of a d10."""

    def write(bonus=0):
        oak = "" if bonus is None else f'Card oak "Oak": bonus: {bonus}'
        return write_book(DUEL.format(oak=oak), "players: 2", name=f"duel_{bonus}".lower())

    return write


@pytest.fixture
def fate(write_book):
    """A third of its games fail, and seat 1 wins the others."""
    rules = """
        table fate rolls 1d3 with modifiers:
            1 bad "Fail": fail "Bad luck"
            2-3 good "Win": finish players[1]
            4 never "Never"
        phase game:
            if ask players[0] "Go?": pass
            todo tie "Who wins a tie"
            let r = roll fate by players[1]
            resolve r.row
    """
    return write_book(rules, "players: 2", name="fate")
