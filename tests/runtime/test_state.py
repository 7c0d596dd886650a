from dataclasses import fields

import arbitre
from arbitre.playing import state_of
from arbitre.runtime.state import State
from arbitre.runtime.state_fields import Role, names_of


def test_only_the_known_fields_are_left_to_code_of_their_own():
    """A new one needs code in `samples._deal`, `explanations.blindfold` and `odds._key`."""
    assert names_of(State, Role.LAYOUT) == ("slots", "contents", "where", "every", "listening")


def test_playing_on_a_clone_changes_no_field_of_the_original():
    game = arbitre.load("starter").new_game(seed=3)
    for _ in range(6):
        game.choose(0)
    clone, state = game.clone(), state_of(game)
    before = {field.name: repr(getattr(state, field.name)) for field in fields(State)[2:]}
    while not clone.over:
        clone.choose(0)
    assert {name: repr(getattr(state, name)) for name in before} == before


def test_no_public_attribute_of_a_game_or_its_decision_names_a_hidden_card(book_of):
    rules = """
        kind Card
        Card joker_of_doom
        Card queen_of_doom
        zone deck: Card seen by nobody
        phase game:
            move every(Card) to deck
            let card = ask players[0] "Which?" one of deck
    """
    game = book_of(rules).new_game()
    shown = [repr(getattr(it, name)) for it in (game, game.decision) for name in dir(it) if name[0] != "_"]
    assert len(game.decision.options) == 2 and "doom" not in " ".join(shown)
