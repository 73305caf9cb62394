"""What the screens teach, under the rules in force."""

import re

import pytest

from p2pcards.client.catalog import presentation_of, rulebook_of
from p2pcards_protocol.lobby import Options
from tests.cli.tables import Player, burn_with, deal, lobby_of

EVERY_HOUSE_RULE = {
    "burn": {
        **dict.fromkeys(("two_hands", "burn_plays_again", "burn_across_plays"), True),
        "voluntary_pickup": True,
        "three_repeats_skip": False,
        "blind": 4,
    },
    "egyptian": {
        **dict.fromkeys(("marriage", "top_bottom", "tens", "runs"), True),
        "foul_cards": 3,
    },
}
TAP = {"player": 0, "do": "tap"}


def flowing(screen):
    return " ".join(screen.split())


def whole_help(player):
    return flowing(" ".join(player.press(key) for key in "?      "))


@pytest.mark.parametrize("players", [2, 4, 12])
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_burn_names_its_specials(players, size):
    screen = Player(deal("burn", players), size=size).look()
    for words in (
        "goes on anything",
        "2 resets",
        "3 repeats",
        "7 lower next",
        "8 skips",
        "10 burns",
    ):
        assert words in screen


def test_the_specials_in_your_hand_are_marked_without_colour():
    screen = Player(burn_with("2S 4H 9D TC")).look()
    assert re.findall(r"([♠♥♦♣])\*", screen) in (["♠", "♣"], ["♣", "♠"])


@pytest.mark.parametrize(
    ("keys", "pile", "rules", "effect"),
    [
        ("k", "9C", {}, "Bo would need K or more."),
        ("2", "9C", {}, "That would reset the pile. Bo could play anything."),
        ("3", "7C", {}, "That would repeat the last card. Bo would need under 7."),
        ("3", "8C", {}, "That would skip Bo. You would need 8 or more."),
        ("3", "8C", {"three_repeats_skip": False}, "last card. Bo would need 8 or more."),
        ("88", "9C", {}, "That would skip Bo and you. Bo would need 8 or more."),
        ("t", "9C", {}, "That would burn the pile. Bo could play anything."),
        (
            "t",
            "9C",
            {"burn_plays_again": True},
            "That would burn the pile. You could play anything.",
        ),
        ("k", "KH KD KC", {"burn_across_plays": True}, "That would burn the pile."),
        ("x", "4C 9C", {"voluntary_pickup": True}, "You would take 2 cards."),
    ],
)
def test_burn_says_what_the_raised_cards_will_do(keys, pile, rules, effect):
    assert effect in Player(burn_with("2S 3S 8S 8H TS KS", pile=pile, **rules)).press(*keys)


def test_plain_mode_reads_out_your_specials_and_what_one_will_do():
    player = Player(burn_with("2S 4S TS", pile="9C"))
    words, turn = player.client.evening.playing.words, player.client.on_screen.turn
    assert "Your specials: 2 resets, 10 burns." in map(str, words.choices(turn))
    ten = {"player": 0, "do": "play", "cards": ["TS"]}
    assert str(words.enter_would(ten, turn.view)).startswith(
        "Enter: play 10♠. That would burn the pile."
    )


def test_an_illegal_offer_from_a_false_host_has_no_effect_to_tell():
    player = Player(burn_with("4S", pile="9C"))
    words, view = player.client.evening.playing.words, player.game.view(0)
    assert (
        words.effect({"player": 0, "do": "play", "cards": ["4S"]}, view, even_if_plain=True) is None
    )


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("is_changed", [False, True])
@pytest.mark.parametrize("game", EVERY_HOUSE_RULE)
def test_help_opens_on_the_whole_summary_and_the_first_keys(game, is_changed, lang):
    rules = EVERY_HOUSE_RULE[game] if is_changed else {}
    player = Player(deal(game, **rules), lang=lang)
    first = "".join(player.press("?").split())
    wanted = [point.words for point in rulebook_of(game, rules).summary]
    wanted += [key.does for key in presentation_of(game).presenter.key_help[:2]]
    assert len(wanted) > 8
    for words in wanted:
        assert "".join(player.client.language.say(words).split()) in first


def test_no_part_of_the_help_goes_against_a_house_rule():
    usual = ("the next hand leads", "you must.", "on 8 skips one", "played at once,", "Lay 3")
    said = whole_help(Player(deal("burn")))
    assert all(words in said for words in usual)
    said = whole_help(Player(deal("burn", **EVERY_HOUSE_RULE["burn"])))
    assert [words for words in usual if words in said.partition("Settings,")[0]] == []
    assert "the same hand plays again" in said


def test_help_in_the_lobby_follows_the_rules_that_are_chosen():
    player = Player()
    player.hear(lobby_of(options=Options("egyptian", {"sandwiches": False, "runs": True})))
    said = whole_help(player).partition("Settings,")[0]
    assert "rise or fall" in said
    assert "sandwich" not in said


@pytest.mark.parametrize(
    ("top", "rule", "name", "cards"),
    [
        ("2S QS KH", "marriage", "marriage", "Q♠ K♥"),
        ("5S 2H 9D 5C", "top_bottom", "top-and-bottom", "5♠ 5♣"),
        ("4S 6H", "tens", "sum of ten", "4♠ 6♥"),
        ("6S 5H 4D", "runs", "run", "6♠ 5♥ 4♦"),
    ],
)
def test_a_house_pattern_is_named_in_practice_and_when_it_is_won(top, rule, name, cards):
    player = Player(deal("egyptian", top=top, **{rule: True}), practice=True)
    assert f"That is a {name}: tap now!" in player.play_on(len(top.split()))
    assert f"You tapped the {name} {cards}" in player.apply(TAP)


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ({"sandwiches": False}, "no pattern, and lost a card."),
        ({"runs": True, "foul_cards": 3}, "no pattern, and lost 3 cards."),
    ],
)
def test_a_foul_names_its_price(rules, told):
    player = Player(deal("egyptian", top="2S", **rules))
    player.play_on(1)
    assert told in player.apply(TAP)


@pytest.mark.parametrize("size", [(20, 5), (40, 14), (50, 22), (80, 24), (120, 40), (200, 60)])
def test_the_first_card_shows_only_under_top_bottom(size):
    for is_on in (False, True):
        player = Player(deal("egyptian", top="5S 2H 9D 7C 4C", top_bottom=is_on), size=size)
        assert bool(re.search("5♠|│5  │", player.play_on(5))) == is_on


def test_the_first_card_is_read_out_with_each_flip_and_with_the_table():
    player = Player(deal("egyptian", top="5S 2H", top_bottom=True))
    player.play_on(2)
    words, view = player.client.evening.playing.words, player.game.view(0)
    (told,) = words.tell(player.game.last(), view, None)
    assert str(told) == "Bo flipped 2♥. First card: 5♠."
    assert "First card: 5♠." in map(str, words.survey(view))


def test_a_key_that_does_nothing_gets_a_hint_but_a_typed_ten_does_not():
    player = Player(burn_with("4S TS"))
    assert "“&” does nothing now" in player.press("&")
    assert "does nothing" not in player.press("1", "0")
