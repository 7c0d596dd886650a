from collections import Counter

import arbitre
import pytest


def hand(game, seat):
    return [card["id"] for card in game.view(seat)["players"][seat]["zones"]["hand"]]


def test_samples_of_kuhn_give_the_rival_each_other_card_half_the_time():
    game = arbitre.load("kuhn").new_game(seed=1)
    dealt = Counter(hand(game.sample(0, seed), 1)[0] for seed in range(1000))
    assert set(dealt) == {"jack", "queen", "king"} - set(hand(game, 0))
    assert all(436 < count < 564 for count in dealt.values())  # Four standard deviations.


RULES = """
    kind Card:
        rank: int = self.copy
        wounds: int = 0
    Card card "Card {self.copy}": copies: 6
    zone deck: Card seen by nobody
    extend Player:
        zone hand: Card seen by owner
        pet: Card?
    menu main
    action play(c from player.hand) in main:
        player.score = c.rank
    phase game:
        move every(Card) to deck
        shuffle deck
        for p in players:
            move take(deck, 2) to p.hand
            p.pet = top(p.hand)
            p.pet.wounds = 1
        let held = top(players[1].hand)
        let bids = secretly {p: ask p "Which?" one of p.hand for p in players}
        offer main to players[1]
        players[0].score = 1 if held == players[1].pet and held.wounds == 1 and bids[players[1]] in players[1].hand else -1
"""


@pytest.mark.parametrize("answers", range(3))
def test_a_sample_is_coherent_and_looks_the_same(book_of, answers):
    game = book_of(RULES).new_game(seed=1)
    for _ in range(answers):
        game.choose(0, game.decisions[-1])
    hands = set()
    for seed in range(20):
        sample = game.sample(0, seed)
        assert (sample.view(0), sample.log(0)) == (game.view(0), game.log(0))
        assert [it.seat for it in sample.decisions] == ([0, 1] if answers < 2 else [1])
        hands.add(tuple(hand(sample, 1)))
        while not sample.over:
            sample.choose(0)
        assert sample.scores == [1, int(hand(sample, 1)[0].partition("#")[2])]
    assert len(hands) > 5


@pytest.mark.parametrize(
    "picking", ['let cs = ask p "Which?" up to 2 of p.hand\n    p.score = 10 + count(cs)', "offer main to p"]
)
def test_a_list_can_be_closed_in_a_sample(book_of, picking):
    rules = f"""
kind Card
Card coin: copies: 6
extend Player:
    zone hand: Card seen by owner
menu main
action spend(cs from up to 2 of player.hand) in main: player.score = 10 + count(cs)
phase game:
    move take(every(Card), 3) to players[0].hand
    move drop(every(Card), 3) to players[1].hand
    let p = players[0]
    {picking}
"""
    sample = book_of(rules).new_game(seed=1).sample(0, 1)
    sample.choose([str(option) for option in sample.decision.options].index("Done"))
    assert sample.scores == [10, 0]


def test_a_sample_keeps_the_real_past_to_itself(book_of, tmp_path):
    sample = book_of(RULES).new_game(seed=1).sample(0, 1)
    assert sample.log(1) == sample.log(None)
    with pytest.raises(arbitre.SetupError):
        sample.save(tmp_path / "save.json")
