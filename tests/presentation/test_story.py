"""The story's own sentences, and the rulebook's."""

import json

import arbitre
import pytest
from arbitre.presentation.questions import question
from arbitre.presentation.sight import Sight
from arbitre.presentation.story import Narrator, voice_of

NOUNS = """
enum Good: wool, wood
enum Sign: skull
die omen "Omen die": skull, skull
extend Purpose: attack "to attack"
kind Card:
    rank: int
Card ace "Ace": rank: 11
Card pawn "Pawn": rank: 1, copies: 2
zone deck: Card seen by nobody
zone grave: Card
extend Player:
    zone hand: Card seen by owner
    luck: int = 4
menu main
"""
SEATS = "display: {seats: [Ada, Eve]}\n"
DEALT = "    move every(Card) to players[0].hand\n"


@pytest.fixture
def game_of(book_of):
    return lambda rules, manifest="": book_of(NOUNS + rules, SEATS + manifest).new_game(seed=1)


def texts(game, seat=1, details=False, **settings):
    entries = json.loads(json.dumps(arbitre.story(game, seat, **settings)))
    return [it["text"].replace("\u00a0", " ") for it in entries if details or not it["detail"]]


def test_an_action_tells_its_parameters_apart(game_of):
    game = game_of("""
action trade "Trade"(gives from exactly 3 of [wool, wool, wool], g "For what?" from [wood]) in main: pass
phase game: offer main to players[0]
""")
    while not game.over:
        game.choose(0)
    assert texts(game) == ["Ada chooses “Trade”: gives wool ×3; For what? wood."]


@pytest.mark.parametrize(
    ("effect", "told"),
    [("pass", "a card from their hand"), ("move c to grave", "Ace"), ("reveal c", "Ace")],
)
def test_a_hidden_card_is_named_only_if_the_action_shows_it(game_of, effect, told):
    game = game_of(
        f'action play "Play"(c from player.hand) in main: {effect}\nphase game:\n{DEALT}    offer main to players[0]'
    )
    game.choose(0)
    assert texts(game)[0] == f"Ada chooses “Play”: {told}."
    assert "goes" not in " ".join(texts(game))


def test_a_card_that_the_rules_go_on_masking_is_not_named_because_it_leaves_later(game_of):
    game = game_of(f"""
action play "Play"(c from player.hand) in main:
    say "{{c}} strikes."
    move c to grave
phase game:
{DEALT}    offer main to players[0]
""")
    game.choose(0)
    assert ["Ace" in line for line in texts(game)[:3]] == [False, False, True]


def test_set_up_is_folded(game_of):
    game = game_of(f"phase game:\n{DEALT}")
    assert texts(game) == [] and texts(game, details=True) == ["3 cards go to Ada's hand."]
    assert texts(game, 0, details=True) == ["Ace and Pawn ×2 go to Ada's hand."]


def test_an_answer_comes_with_its_question_or_not_at_all(game_of):
    game = game_of("""
phase game:
    let first = ask players[0] "Go on?"
    let second = ask players[0] "Your target is {players[1]}. Strike?"
    let third = ask players[0] "Lie?" privately
""")
    for _ in range(3):
        game.choose(0)
    assert texts(game, details=True) == ["To “Go on?”, Ada answers: Yes."]
    assert texts(game, 0)[1:] == ["To “Lie?”, Ada answers: Yes."]


def test_a_private_question_leaves_no_trace(book_of):
    rules = f"""{NOUNS}phase turn for players[0]:
    move ace to grave
    if options.asks: let lie = ask players[0] "Lie?" privately
    move copies(pawn) to grave
phase game: turn()
"""
    book = book_of(rules, "options: {asks: true}")
    asked, plain = (book.new_game(seed=1, options={"asks": asks}) for asks in (True, False))
    asked.choose(0)
    assert arbitre.story(asked, 1) == arbitre.story(plain, 1)


def test_a_roll_says_who_what_for_and_what_came_of_it(game_of):
    game = game_of("""
table fate "Fate" rolls 1d1 with modifiers:
    1 "Rain"
    2+ "Sun"
after roll(table: fate): result = 2
phase game:
    let one = roll 1d1 by players[0] about ace to attack
    let two = roll fate by players[1]
    let three = roll omen
    let four = roll 2d1 by players[0] privately
""")
    assert texts(game) == [
        "Ada rolls 1d1 (to attack, Ace): 1.",
        "Eve rolls 1d1 (Fate): 1, which becomes 2. Sun.",
        "Roll of Omen die: skull.",
        "Ada rolls in secret.",
    ]
    assert [it["dice"] for it in arbitre.story(game, 0)][3] == {"dice": "2d1", "faces": [1, 1], "total": 2}


TOLD = """
tell play as "{player} boasts of {c}." if c.rank > 10
tell play as "{player} plays {c}."
tell move(to: grave) as "{thing} dies."
tell move(from is hand, to: deck) as "{from.holder} returns {thing}.", "{from.holder} returns {count}: {thing}."
tell roll(purpose: attack) as "{roller} hits for {result.total}."
tell Card as "one of the cards", "{count} of the cards"
tell hand as "the fan of {holder}"
action play(c from player.hand) in main:
    let r = roll 1d1 by player to attack
    move copies(pawn) to deck
    move copies(pawn) to grave
"""


def test_a_rulebook_words_what_it_likes_and_no_condition_reads_a_hidden_card(game_of):
    game = game_of(f"{TOLD}phase game:\n{DEALT}    offer main to players[0]")
    game.choose(0)
    ending = ["Pawn dies.", "Pawn dies."]
    assert texts(game, 0) == ["Ada boasts of Ace.", "Ada hits for 1.", "Ada returns 2: Pawn ×2.", *ending]
    assert texts(game, 1) == [
        "Ada plays one of the cards from the fan of Ada.",
        "Ada hits for 1.",
        "Ada returns 2: 2 of the cards.",
        *ending,
    ]


def test_tellings_change_neither_the_log_nor_an_overlay_that_removes_their_subject(write_book, book_of):
    rules = f"{NOUNS}{TOLD}action rest in main: pass\nphase game:\n{DEALT}    offer main to players[0]"
    plain = "\n".join(line for line in rules.splitlines() if not line.startswith("tell"))
    games = [
        arbitre.load(write_book(text, name=name)).new_game(seed=1)
        for name, text in (("base", rules), ("plain", plain))
    ]
    for game in games:
        game.choose(0)
        game.choose(0)
    assert games[0].log(1) == games[1].log(1)
    assert book_of("remove play", "extends: ../base").warnings == []


def test_a_kind_may_still_be_called_tell(book_of):
    assert (
        book_of('kind tell\ntell rumour "Rumour"\nphase game: say rumour').new_game().log(0)[0]["text"]
        == "Rumour"
    )


def test_french_has_its_words_its_plurals_and_its_contractions(game_of):
    rules = """
tell grave as "le cimetière"
tell hand as "la main de {holder}"
phase turn "Tour" for players[0]:
    move every(Card) to players[0].hand
    move players[0].hand to grave
phase game: turn()
"""
    game = game_of(rules, "locale: fr")
    assert texts(game) == [
        "Tour : Ada",
        "3 cards rejoignent la main d’Ada.",
        "Ace et Pawn ×2 passent de la main d’Ada au cimetière.",
    ]
    assert "\u00a0:" in arbitre.story(game, 1)[0]["text"]
    assert texts(game, locale="en")[1] == "3 cards go to la main de Ada."


def test_copies_are_offered_once_with_the_figures_that_decide(game_of):
    game = game_of(f"""
tell play.c as "worth {{c.rank + player.luck}}"
action play "Play"(c "Which card?" from player.hand) in main: pass
phase game:
{DEALT}    players[0].luck = 5
    offer main to players[0]
""")
    asked = question(game, game.decision, Sight(game, 0), voice_of(game, 0))
    assert (asked.so_far, asked.prompt) == ("Play", "Which card?")
    offers = [(it.label, it.indexes, it.note) for it in asked.offers]
    assert offers == [("Ace", [0], "worth 16"), ("Pawn ×2", [1, 2], "worth 6")]
    assert list(map(str, game.decision.options)) == ["Ace", "Pawn", "Pawn"]


def test_a_narrator_tells_only_what_is_new(game_of):
    game = game_of('phase game:\n    for n in 1..3:\n        if ask players[0] "More?": say "Number {n}."')
    narrator = Narrator(game, 1)
    for number in (1, 2, 3):
        game.choose(0)
        assert [it["text"] for it in narrator.news(game)][1:] == [f"Number {number}."]


def test_a_showdown_says_whose_card_is_which(game_of):
    game = game_of("""
phase turn "Turn"(p: Player) for p: reveal players[0].hand + players[1].hand
phase game:
    move ace to players[0].hand
    move every(Card)[1] to players[1].hand
    turn(players[0])
""")
    assert texts(game)[-1] == "Everybody sees Ace (Ada) and Pawn (Eve)."


@pytest.mark.parametrize(
    ("pattern", "told"),
    [
        ('(thing is Relic) as "{thing} fades.", "{thing} fade."', ["Cup and Orb fade."]),
        (
            '(thing is Card) as "{thing} fades.", "{thing} fade." if thing.rank > 1',
            ["Cup fades.", "Orb fades."],
        ),
    ],
)
def test_a_tell_on_a_kind_or_a_field_applies_to_things_that_move_together(game_of, pattern, told):
    game = game_of(f"""
kind Relic is Card
Relic cup "Cup": rank: 2
Relic orb "Orb": rank: 3
tell move{pattern}
phase turn "Turn"(p: Player) for p: move [cup, orb] to grave
phase game: turn(players[0])
""")
    assert texts(game)[1:] == told


def test_an_answer_that_is_left_out_still_ends_the_set_up(game_of):
    game = game_of("""
phase game:
    if ask players[0] "Bury {ace}?": move ace to grave
""")
    game.choose([str(it) for it in game.decision.options].index("Yes"))
    assert texts(game) == ["Ace goes to the grave."]


def test_a_point_has_the_decimal_sign_of_the_language(game_of):
    game = game_of('phase game: say "{point(2.5, 3)}"\n')
    assert (texts(game), texts(game, locale="fr")) == (["(2.5, 3)"], ["(2,5 ; 3)"])


@pytest.mark.parametrize(("holder", "notes"), [(0, ["worth 15", "worth 5"]), (1, ["", "", ""])])
def test_any_question_gives_notes_on_the_things_that_the_seat_sees(game_of, holder, notes):
    game = game_of(f"""
tell choice(c is Card) as "worth {{c.rank + player.luck}}"
phase game:
    move every(Card) to players[{holder}].hand
    move (ask players[0] "Which?" one of players[{holder}].hand) to grave
""")
    asked = question(game, game.decision, Sight(game, 0), voice_of(game, 0))
    assert [it.note for it in asked.offers] == notes


def offers_of(game):
    return question(game, game.decision, Sight(game, 0), voice_of(game, 0)).offers


def test_a_note_on_a_parameter_of_a_cards_own_action(game_of):
    game = game_of("""
Card charm "Charm":
    in play if self.owner != none
    rank: 2
    action cast "Cast"(foe from players) in main: pass
tell cast.foe as "luck {foe.luck}"
phase game:
    move charm to players[0].hand
    players[1].luck = 7
    offer main to players[0]
""")
    assert [(it.label, it.note) for it in offers_of(game)] == [("Ada", "luck 4"), ("Eve", "luck 7")]


def test_hooks_to_put_in_order_go_by_their_holders(game_of):
    rules = """
rule dawn: pass
Card bell "Bell":
    in play if self.owner != none
    rank: 2
    after dawn named first_ring: pass
    after dawn named second_ring: pass
Card drum "Drum":
    in play if self.owner != none
    rank: 3
    after dawn: pass
extend Player:
    zone tableau: Card
phase game:
    move [bell, drum] to players[0].tableau
    dawn()
"""
    labels = [it.label for it in offers_of(game_of(rules, "hook_order: owner\n"))]
    assert sorted(labels) == ["Bell, number 1", "Bell, number 2", "Drum"]


def test_a_phase_in_which_nothing_happens_is_a_detail(game_of):
    game = game_of("""
phase calm "Calm": pass
phase storm "Storm": say "Thunder."
phase day "Day":
    calm()
    storm()
phase game: day()
""")
    assert texts(game) == ["Day", "Storm", "Thunder."]


def test_a_modifier_of_zero_is_not_told(game_of):
    game = game_of("phase game:\n    let r = roll 1d1 + (players[0].luck - 4)\n")
    assert texts(game) == ["Roll of 1d1: 1."]


def test_a_reveal_that_tells_nothing_new_is_a_detail(game_of):
    game = game_of("""
phase turn "Turn"(p: Player) for p:
    reveal ace
    reveal ace
    let piece = copies(pawn)[0]
    say "{piece} shines."
    reveal piece
phase game: turn(players[0])
""")
    assert texts(game)[1:] == ["Everybody sees Ace.", "Pawn shines."]
