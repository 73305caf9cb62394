import pytest

from p2pcards import BadRules, new_game
from p2pcards.games.catalog import GAMES, find_game
from p2pcards.games.settings import parse_rules


@pytest.mark.parametrize(
    "text",
    [
        "two_hands=true",
        "two_hands=True",
        "two-hands=yes",
        "Two-Hands = ON",
        "two hands=1",
        "two_hands",
        "two_hands='y'",
        "two_hands＝true",
    ],
)
def test_a_switch_reads_as_people_type_it(text):
    assert parse_rules(GAMES["burn"].settings, [text]) == {"two_hands": True}


@pytest.mark.parametrize(
    ("text", "rank"),
    [("10", "T"), ("t", "T"), (" q ", "Q"), ('"A"', "A"), ("Jack", "J"), ("None", "none")],
)
def test_a_rank_reads_as_people_type_it(text, rank):
    assert parse_rules(GAMES["burn"].settings, ["skip_card=" + text]) == {"skip_card": rank}


def test_the_last_choice_stands():
    texts = ["blind=4", "two_hands", "blind= 5", "two_hands=No"]
    assert parse_rules(GAMES["burn"].settings, texts) == {"blind": 5, "two_hands": False}


@pytest.mark.parametrize(
    ("game", "text", "advice"),
    [
        ("burn", "two_hand=true", "Did you mean two_hands"),
        ("burn", "dekcs=2", "Did you mean decks"),
        ("egyptian", "blind=3", "This game has: decks"),
        ("burn", "", "This game has"),
        ("burn", "blind", "blind=3"),
        ("burn", "blind=7", "from 3 to 6"),
        ("burn", "blind=true", "from 3 to 6"),
        ("burn", "decks=-1", "from 1 to 16"),
        ("burn", "decks=" + "9" * 5000, "from 1 to 16"),
        ("burn", "two_hands=maybe\x1b[2J", "true or false"),
        ("burn", "skip_card", "skip_card=2"),
        ("burn", "skip_card=1", "must be a rank"),
        ("burn", "skip_card=joker", "must be a rank"),
        ("poker", "decks=1", "burn, egyptian"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_wrong_setting_gets_short_plain_advice(game, text, advice):
    with pytest.raises(BadRules, match=advice) as refusal:
        parse_rules(find_game(game).settings, [text])
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 300


@pytest.mark.parametrize(
    ("players", "rules", "why"),
    [(1, {}, "2 to 48"), (10**9, {}, "2 to 48"), (48, {"two_hands": True}, "fewer players")],
)
def test_an_impossible_table_is_refused(players, rules, why):
    with pytest.raises(BadRules, match=why):
        new_game("burn", players, rules)
