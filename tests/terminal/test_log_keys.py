import arbitre


def test_a_lines_keys_tell_no_more_than_its_text(book):
    book("""
        kind Card:
            rank: int = 0
        Card ace "Ace"
        zone deck "the deck": Card seen by nobody
        extend Player:
            zone hand: Card seen by owner
        phase game:
            move ace to deck
            move ace to players[1].hand
            players[1].score = roll 2d1 by players[1] privately
            let ready = ask players[1] "Ready?" privately
    """)
    game = arbitre.load("b").new_game(seed=1)
    game.choose(0)
    rival, own = ([line for line in game.log(seat) if line["kind"] != "phase"] for seat in (0, 1))
    assert (own[0]["thing"], own[0]["from"], own[0]["from_zone"]) == ("Card?", None, None)
    assert own[1] == {
        "kind": "move",
        "text": "Ace: the deck → hand (Player 2)",
        "thing": "Ace",
        "from": "the deck",
        "to": "hand (Player 2)",
        "from_zone": "deck",
        "to_zone": "hand",
    }
    assert rival[1] == own[1] | {"thing": "Card?", "text": "Card?: the deck → hand (Player 2)"}
    assert (own[2]["seat"], own[2]["total"], own[2]["faces"]) == (1, 2, [1, 1])
    assert rival[2:] == [
        {"kind": "roll", "text": "Player 2 rolls in secret", "seat": 1},
        {"kind": "answer", "text": "Player 2: answers in secret", "seat": 1},
    ]
