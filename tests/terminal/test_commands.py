SHOP = """
    menu shop "What now?"
    action buy "Buy"(size "Size?" from ["small", "large"], hue "Hue?" from ["red", "blue"]) in shop:
        "Costs nothing today."
        say "Bought {size} {hue}."
    action sell "Sell" in shop:
        requires player.score > 0 else "You have nothing to sell."
        pass
    phase game:
        repeat 2 times: offer shop to players[0] or "Leave"
"""
COUNTING = """
    phase game:
        repeat 4 times:
            for p in players: p.score += ask p "How many?" one of 1..9
"""
OPEN_RULES = """
    value prize -> int = todo prize "No sum is given" else 10
    phase game:
        todo tie "Who wins a tie"
        say "The prize is {prize}."
"""


def test_help_why_back_and_log(play, book):
    book(SHOP)
    output = play("b", "HELP", "why?", "buy", "small", "back", "large", "red", "log 1")
    assert "save FILE" in output
    assert "Sell  You have nothing to sell." in output
    assert "> log 1\n  Bought large red.\n" in output


def test_a_parameters_question_recalls_what_was_chosen_and_names_no_hidden_card(play, book):
    book(SHOP)
    assert "Buy › large ›\nPlayer 1: Hue?" in play("b", "buy", "large")
    book(
        """
        kind Card
        Card ace "Ace":
            copies: 2
        zone deck: Card seen by nobody
        menu main
        action bet "Bet"(c from deck, sum "How much?" from 1..2) in main: pass
        phase game:
            move every(Card) to deck
            offer main to players[0]
        """
    )
    output = play("b", "2")
    assert "Bet › a card from the deck ›" in output and "Ace" not in output


def test_an_action_is_described(play, book):
    book(SHOP)
    output = play("b", "look 1")
    assert "1. Buy    Costs nothing today." in output
    assert "> look 1\nBuy\n  Costs nothing today." in output


def test_undo_goes_back_over_the_bots_answers(play, book, answers):
    book(COUNTING)
    play("b --seed 1 --save g.json", "1", "2", "3", "undo", "undo", "7")
    play("b --seed 1 --save straight.json", "1", "7")
    assert answers()[::2] == [1, 7]
    assert answers() == answers("straight.json")


def test_undo_goes_to_the_same_humans_decision(play, book, answers):
    book(COUNTING)
    play("b --seats human,human --save g.json", "1", "2", "3", "undo", "8")
    assert answers() == [1, 8]


def test_undo_after_a_resume(play, book, answers):
    book(COUNTING)
    play("b --save g.json", "1", "2", "3")
    play("--resume g.json", "undo", "undo", "9")
    assert answers()[::2] == [1, 9]


def test_a_todo_is_put_to_the_table(play, book):
    book(OPEN_RULES)
    output = play("b --todo ask", "Player 2 gains", "go on", "12")
    assert "The table: The rules leave this open: Who wins a tie" in output
    assert "The prize is 12." in output
    assert "Player 2 wins." in output


def test_a_todo_is_skipped_or_fatal(play, book):
    book(OPEN_RULES)
    assert "The prize is 10." in play("b")
    assert "not written yet: Who wins a tie" in play("b --todo fail", status=1)
