"""Tiny games, each with one fault planted in it, or none."""

import json
from math import comb

import pytest
from arbitre.playtesting.balancing import balance, findings_of, remarks_on

MARKET = """
kind Card:
    cost: int
    points: int = 0
{cards}
extend Player:
    coins: int = 0
phase game:
    repeat 4 times:
        for p in players:
            p.coins = roll 1d4
            offer shop to p or "Save"
menu shop "Buy?"
action buy "Buy"(d "Which?" from designs(Card) if d.cost <= player.coins) in shop:
    player.score += d.points
"""
LADDER = {"shed": (1, 1), "barn": (2, 2), "mill": (3, 3), "manor": (4, 4)}
CHORES = """
extend Player:
    wood: int = 0
phase game:
    repeat 6 times:
        for p in players: offer chores to p
menu chores "What now?"
action chop "Chop" in chores: player.wood += roll 1d3
action build "Build" in chores:
    requires player.wood >= 2
    player.wood -= 2
    player.score += 3
action rest "Rest" in chores: pass
"""
DEAL = """
kind Card:
    points: int
{cards}
Card prize "Prize": points: 0
zone deck: Card seen by nobody
extend Player:
    zone hand: Card seen by owner
phase game:
    move every(Card) - prize to deck
    shuffle deck
    for p in players:
        repeat 2 times: move top(deck) to p.hand
        p.score = sum(c.points for c in p.hand) + roll 1d6
    move prize to best(p for p in players ranked by p.score).hand
"""
THROWS = """
kind Sign:
    beats: int
Sign rock "Rock": beats: 2
Sign paper "Paper": beats: 0
Sign blade "Blade": beats: 1
phase game:
    repeat 3 times:
        let shown = secretly {p: ask p "Which?" one of every(Sign) for p in players}
        for p in players if shown[p].beats == position(every(Sign), shown[next_seat(p)]):
            p.score += 1
"""
BIDS = """
phase game:
    for p in players:
        p.score = (ask p "How many?" one of 0..3) + roll 1d6
    players[{seat}].score += {bonus}
"""


@pytest.fixture
def study(book_of):
    def run(rules, manifest="players: 2", **settings):
        return balance(book_of(rules, manifest), **{"effort": 0.12} | settings)

    return run


def market(**more):
    cards = [
        f'Card {name} "{name.title()}": cost: {cost}, points: {points}'
        for name, (cost, points) in (LADDER | more).items()
    ]
    return MARKET.format(cards="\n".join(cards))


def deal(*points):
    return DEAL.format(cards="\n".join(f'Card card_{n} "Card {n}": points: {n}' for n in points))


def named(found, sort):
    return [it.name for it in findings_of(found) if it.sort == sort]


def card(found, name):
    return next(it for it in found.cards if it.name == name)


def test_a_card_that_is_too_cheap_comes_first_and_a_useless_one_last(study):
    found = study(market(palace=(2, 7), ruin=(1, -3), dream=(9, 1)), effort=0.27)
    assert [found.cards[0].name, found.cards[-1].name] == ["palace", "ruin"]
    assert named(found, "too-strong") == ["palace"]
    assert "ruin" in named(found, "never-worth-taking")
    assert named(found, "never-offered") == ["dream"]


def test_cards_that_are_worth_their_price_are_not_accused(study):
    found = study(market())
    assert {it.name for it in found.cards} == set(LADDER)
    assert findings_of(found) == []
    assert any("Skill counts for much" in it for it in remarks_on(found))


def test_the_only_ways_to_score_are_staples(study):
    found = study(CHORES)
    assert card(found, "build").without_it < 0.1
    assert [card(found, name).verdict for name in ("build", "chop")] == ["staple", "staple"]
    assert named(found, "too-strong") == []


def test_one_side_s_only_weapon_is_a_staple(study):
    rules = """
        phase game:
            players[1].score = 3
            offer siege to players[0]
        menu siege "What now?"
        action storm "Storm" in siege: player.score += 4 if roll 1d6 > 2 else 0
        action wait "Wait" in siege: pass
    """
    assert card(study(rules), "storm").verdict == "staple"


def test_an_action_that_outdoes_them_is_too_strong_and_the_only_strategy(study):
    found = study(CHORES + 'action loot "Loot" in chores: player.score += roll 1d4 + 2\n')
    assert found.cards[0].name == "loot"
    assert named(found, "too-strong") == named(found, "dominant-strategy") == ["loot"]


def test_a_dealt_card_is_judged_by_the_deal_and_a_prize_is_not(study):
    found = study(deal(1, 2, 3, 4, 5, 30))
    assert named(found, "too-strong") == ["card_30"]
    assert "prize" not in [it.name for it in found.cards]
    assert named(found, "luck") == [found.book.name]


def test_the_best_of_an_even_run_of_dealt_cards_is_not_accused(study):
    found = study(deal(1, 2, 3, 4, 5, 6))
    assert found.cards[0].strength.low > 0 > found.cards[-1].strength.high
    assert named(found, "too-strong") == []


def test_a_game_of_guesses_is_luck_and_accuses_no_card(study):
    found = study(THROWS)
    assert [it.sort for it in findings_of(found)] == ["luck"]
    assert len(found.cards) == 3


@pytest.mark.parametrize("seat", [0, 1])
def test_a_head_start_is_found_at_its_true_size(study, seat):
    found = study(BIDS.format(seat=seat, bonus=2))
    assert named(found, "seat-advantage") == [f"seat {seat}"]
    # Of 36 throws, it loses those that are 3 or more behind, and ties the 4 that are 2 behind.
    assert found.seats[seat].value == pytest.approx((36 - comb(4, 2) - 4 / 2) / 36, abs=0.07)


def test_a_strategy_that_beats_the_others_is_named(study):
    strategies = """
strategy bold "Bold":
    prefer 3 to "How many?"
strategy meek "Meek":
    prefer 0 to "How many?"
"""
    found = study(BIDS.format(seat=0, bonus=0) + strategies)
    assert [(it.sort, it.name) for it in findings_of(found)] == [("dominant-strategy", "bold")]


@pytest.mark.parametrize(("face", "words"), [(1, "never ends"), (6, "Games stall")])
def test_games_that_do_not_end(study, face, words):
    rules = f"""
        phase game:
            let is_stuck = roll 1d6 >= {face}
            players[0].score = roll 1d3 - 2
            while (ask players[0] "Again?" one of 1..2) > 0 and is_stuck: pass
    """
    found = study(rules, most_decisions=20, effort=0.05)
    assert words in next(it.text for it in findings_of(found) if it.sort == "stalls")
    assert "did not end within 20 decisions" in found.failures[0].fault


def test_a_game_that_is_only_a_little_longer_than_the_limit_does_not_stall(study):
    """A sixth of its games take 21 decisions, and the others from 16 to 20."""
    rules = """
        phase game:
            players[0].score = roll 1d3 - 2
            repeat (roll 1d6+15).total times:
                let answer = ask players[0] "Again?" one of 1..2
    """
    found = study(rules, most_decisions=20, effort=0.5)
    assert found.at_random.unfinished > found.at_random.games / 12
    assert named(found, "stalls") == []


def test_a_stall_that_only_good_play_finds(study):
    """Whoever ends the game loses it."""
    rules = """
        phase game:
            while true:
                for p in players:
                    if ask p "Give up?": finish rivals(p)
    """
    found = study(rules, most_decisions=30)
    assert found.at_random.unfinished == 0
    assert "games between practised bots" in next(it.text for it in findings_of(found) if it.sort == "stalls")


def test_a_game_for_one_is_judged_by_its_scores(study):
    found = study(market(palace=(1, 9)), "players: 1")
    assert named(found, "too-strong") == ["palace"]
    assert "beats the usual score" in findings_of(found)[0].text


def test_a_game_for_stakes_says_that_only_wins_were_counted(loaded):
    assert any("Only wins were counted" in it for it in remarks_on(balance(loaded("kuhn"), effort=0.05)))


def test_a_bot_that_has_hardly_practised_does_not_prove_luck(study):
    spares = "kind Spare\n" + "".join(f'Spare spare_{n} "Spare {n}"\n' for n in range(150))
    found = study(THROWS + spares, effort=0.05)
    assert named(found, "luck") == []
    assert any("only a first look" in it for it in remarks_on(found))


def test_a_long_table_keeps_its_ends(command, write_book):
    told = command("balance", write_book(deal(*range(40)), "players: 2"), "--effort", "0.1").stdout
    assert "15 of middling strength are left out" in told


def test_ctrl_c_keeps_what_was_measured(study):
    def press(label, done, games):
        if "round 2" in label:
            raise KeyboardInterrupt

    found = study(market(palace=(2, 7)), on_progress=press, effort=0.1)
    assert found.stopped == "Interrupted."
    assert found.cards[0].name == "palace"
    assert named(found, "too-strong") == []


def test_the_command_gives_the_same_for_any_workers(command, write_book, tmp_path):
    given = ["balance", write_book(market(), "players: 2"), "--set", "barn.points=9", "--effort", "0.06"]
    alone = json.loads(command(*given, "--format", "json").stdout)
    shared = json.loads(command(*given, "--format", "json", "--jobs", "2").stdout)
    assert alone | {"seconds": 0} == shared | {"seconds": 0}
    assert alone["cards"][0]["name"] == alone["findings"][0]["name"] == "barn"
    values = [it["strength"][0] for it in alone["cards"]]
    assert values == sorted(values, reverse=True)
    assert all(low <= value <= high for value, low, high in (it["strength"] for it in alone["cards"]))

    told = command(*given, "--report", tmp_path / "balance.html")
    assert told.exit_code == 0
    assert "Barn is too strong." in told.stdout
    assert "Barn is too strong." in (tmp_path / "balance.html").read_text()


def test_a_rule_error_is_told_and_saved(command, fate, tmp_path):
    told = command("balance", fate, "--effort", "0.05", "--failures", tmp_path / "failed")
    assert told.exit_code == 1
    assert "stopped on a rule error" in told.stdout
    assert "Bad luck" in told.stderr
    assert len(list((tmp_path / "failed").iterdir())) == 1


@pytest.mark.parametrize("flags", [("--effort", "nan"), ("--effort", "0"), ("--players", "9")])
def test_wrong_usage(command, fate, flags):
    assert command("balance", fate, *flags).exit_code == 2


def test_a_habit_that_can_be_beaten_in_a_circle_accuses_no_card(study, monkeypatch):
    """The bot is stuck on one sign, but plays the rest of the game well."""
    rules = (
        THROWS
        + """
    for p in players: p.score = 2 * p.score + (20 if ask p "Bank?" else 0)
"""
    )
    monkeypatch.setattr("arbitre.playtesting.balancing.study.LEARNT", "stubborn")
    stubborn = 'strategy stubborn "S":\n    prefer rock to "Which?"\n    prefer true to "Bank?"\n'
    found = study(rules + stubborn)
    assert card(found, "paper").with_it > 0.9
    assert found.is_circular
    assert named(found, "too-strong") == named(found, "never-worth-taking") == []


def test_a_cheap_card_that_scores_like_dear_ones_is_too_strong_though_taken_in_numbers(study):
    piles = """
state sold: [Design(Card)] = []
after buy(d): sold += d
cannot buy(d) if count(it for it in sold if it == d) == 6
"""
    found = study(market(shed=(1, 3)).replace("repeat 4 times", "repeat 10 times") + piles, effort=0.3)
    assert named(found, "too-strong") == ["shed"]
    assert card(found, "shed").points == pytest.approx(3, abs=0.01)
    assert "Each copy scores about 3" in findings_of(found)[0].text
