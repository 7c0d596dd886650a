"""Ways in which a hidden card's name could reach another seat."""

import json

import arbitre
import pytest

CARDS = """
kind Card:
    rank: int
kind Box:
    zone inside: Card seen by owner
Box box
Card ace "Ace": rank: 11
Card two "Deuce": rank: 22
Card three "Trey": rank: 33
zone deck: Card seen by nobody
extend Player:
    zone hand: Card seen by owner
value held -> Card = top(players[1].hand)
phase game:
    move [two, three] to deck
    move ace to players[1].hand
"""
QUESTION = '    let guess = ask players[0] "Guess?" one of 1..3\n'


def game_after(book_of, *lines):
    return book_of(CARDS + "".join(f"    {line}\n" for line in lines) + QUESTION).new_game(seed=1)


def told(game, seat):
    return json.dumps([game.log(seat), game.view(seat)])


@pytest.mark.parametrize(
    "lines",
    [
        ['forever "Curse of {held}":', "    after move(thing: ace): pass"],
        [
            'let curse = forever "Curse of {held}":',
            "    after move(thing: ace): pass",
            'say "{curse} {curse.label}"',
        ],
        ['let made = new Box "Box of {held}"', "move two to made.inside", 'say "{made.inside.holder}"'],
        ['move new Card "Copy of {held}"(rank: 0) to players[0].hand'],
        ["move held to none"],
        ["move held to none", "move ace to none", 'say "{ace} {ace.rank}"'],
        ["box.owner = players[1]", "move held to box.inside", "destroy box"],
        ['say "{held.label} {top(players[1].hand).name}"'],
    ],
)
def test_only_the_holder_reads_the_name(book_of, lines):
    game = game_after(book_of, *lines)
    assert "Ace" in told(game, 1)
    for seat in (0, None):
        assert not any(word in told(game, seat) for word in ("Ace", '"ace', " ace", "11"))


def test_a_sample_does_not_tell_the_real_card_through_a_label(book_of):
    game = game_after(book_of, 'forever "Curse of {held}":', "    after move(thing: ace): pass")
    assert "Ace" not in game.sample(0, 1).view(1)["effects"][0]["label"]


def test_an_option_is_labelled_as_its_seat_reads_it(book_of):
    made = 'let made = new Box "Box of {held}"'
    for seat, label in ((0, "Box of [hand (Player 2) #1]"), (1, "Box of Ace")):
        game = game_after(book_of, made, f'let picked = ask players[{seat}] "Which?" one of [made, box]')
        assert str(game.decision.options[0]) == label


def test_a_card_that_was_set_aside_is_dealt_anew_in_samples(book_of):
    game = game_after(book_of, "move held to none")
    aside = {tuple(it["id"] for it in game.sample(0, seed).view(1)["things"]) for seed in range(30)}
    assert aside == {("box", "ace"), ("box", "two"), ("box", "three")}


def test_it_is_seen_again_when_revealed_offered_or_moved(book_of):
    assert "Ace" in told(game_after(book_of, "move held to none", "reveal ace"), 0)
    assert "Ace" in told(game_after(book_of, "move held to none", "move ace to players[0].hand"), 0)
    game = game_after(book_of, "move deck to none", 'let c = ask players[0] "Draft?" one of [two, three]')
    assert list(map(str, game.decision.options)) == ["Deuce", "Trey"]


def test_a_field_of_none_in_a_text_fails_instead_of_listing_every_card(book_of):
    with pytest.raises(arbitre.RuleError, match="`nobody`, which is `none`"):
        game_after(book_of, "let nobody: Card? = none", 'say "{nobody.rank}"')


def test_a_hidden_counter_numbers_a_new_thing_but_no_effect(book_of):
    rules = """
        kind Camp
        state camps: int = 7 seen by nobody
        phase game:
            say new Camp "Camp {camps}"
            let effect = forever "Effect {camps}":
                after game: pass
            say effect
    """
    assert [line["text"] for line in book_of(rules).new_game().log(0)] == ["Camp 7", "Effect ?"]
