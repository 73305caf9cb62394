"""What players are told follows the rules in force, whatever the mix."""

import re

import pytest

from p2pcards import Move
from p2pcards.client.burn.coach import BurnCoach
from p2pcards.client.burn.words import BurnWords
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.language import Language
from p2pcards.client.naming import in_letters
from p2pcards.games.burn.powers import POWER_KEYS
from p2pcards.games.catalog import GAMES, PRESETS
from p2pcards_protocol.lobby import Options
from tests.cli.tables import Player, burn_with, deal, lobby_of
from tests.client.buttons import Buttons
from tests.client.test_lesson import follow, taking
from tests.games.burn.test_game import burn
from tests.games.burn.test_own_rules import JUMPING, NO_POWERS, jump
from tests.games.cases import mixed_table
from tests.games.support import random_moves

HIGH_POWERS = dict(zip(POWER_KEYS, "JQKA95", strict=True))


def rules_told(game, rules, lang="en"):
    """All but the lists of presets and settings, which also give what is not in force."""
    book = rulebook_of(game, rules)
    points = [point for section in book.sections for point in section.points]
    return " ".join(map(Language(lang).say, [book.gist, *book.in_brief(), *points]))


def words_for(game, you=0):
    return BurnWords(["Ann", "Bo", "Cy"][: game.players], game.rules, you, in_letters)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("powers", [HIGH_POWERS, NO_POWERS])
def test_the_originals_specials_are_named_only_as_part_of_the_order(powers, lang):
    told = rules_told("burn", powers | {"blind": 6}, lang)
    assert not re.search("[2378]|10", re.sub(r"2 3 4( \w{1,2})+ A", "", told))


@pytest.mark.parametrize(
    ("game", "preset", "said", "unsaid"),
    [
        ("burn", "palace", ["anything: 2, 10.", "lowest"], ["skip", "repeat", "jump"]),
        ("burn", "shithead", ["plain cards: 7, 8.", "7 or lower", "jump in"], ["under 7"]),
        ("egyptian", "ratscrew", ["a foul too", "you stay in"], ["fair", "you are out"]),
    ],
)
def test_a_presets_rules_tell_of_it_alone(game, preset, said, unsaid):
    told = rules_told(game, GAMES[game].presets[preset])
    assert [words for words in said if words not in told] == []
    assert [words for words in unsaid if words in told] == []


@pytest.mark.parametrize(
    ("cards", "effect"),
    [
        ("8S", "Bo would need 8 or more."),
        ("TS", "Bo would need 10 or more."),
        ("JS", "That would reset the pile. Bo could play anything."),
        ("KS", "Bo would need under K."),
        ("AS", "That would skip Bo. Cy would need an ace."),
        ("5S", "That would reverse the order. Cy would need 5 or more."),
        ("5S 5H", "Those would cancel out. Bo would need 5 or more."),
    ],
)
def test_a_preview_goes_by_the_power_and_not_the_rank(cards, effect):
    game = burn("5S 5H 8S TS JS KS AS", "4H", "4D", pile="4S", **HIGH_POWERS)
    move = jump(0, cards).to_json()
    assert str(words_for(game).effect(move, game.view(0), even_if_plain=True)) == effect


def test_a_jump_is_told_as_one_and_never_suggested():
    game = burn("KS", "5D 5C 4S", pile="5S 5H", **JUMPING)
    words, (move,) = words_for(game, 1), map(Move.to_json, game.legal(1))
    assert words.suggestion(game.view(1), [move]) is None
    assert str(words.offer(move, game.view(1))) == "jump in with 5D 5C"
    game.apply(move)
    told = [*map(str, words.tell(game.last(), game.view(1), None))]
    assert told == ["You jumped in with 5D 5C. The pile burned!"]


@pytest.mark.parametrize("seed", range(10))
def test_under_any_mix_every_move_is_told_with_no_blank_left(seed):
    _, rules = mixed_table("burn", seed)
    told, before = [rules_told("burn", rules)], None
    for game, move in random_moves("burn", 3, rules, seed, most=80):
        words, view = words_for(game), game.view(0)
        if not game.over:
            told += [
                words.situation(view),
                *(words.tell(game.last(), view, before) if move else ()),
            ]
        before = view
    assert not re.findall(r".{20}(?:[{}]|None|(?<!there is )none\b)", " ".join(map(str, told)))


@pytest.mark.parametrize("seed", range(10))
def test_a_lesson_deals_each_power_that_is_in_force(seed):
    _, rules = mixed_table("burn", seed)
    state = BurnCoach(rules).deal().state()
    dealt = state["stock"] + [c for hand in state["hands"] for c in hand["hand"] + hand["blind"]]
    assert {rules[key] for key in POWER_KEYS} - {"none"} <= {card[0] for card in dealt}


@pytest.mark.parametrize(
    ("game", "rules"),
    [*PRESETS.values(), *((g, mixed_table(g, n)[1]) for g in GAMES for n in range(6))],
)
def test_under_any_mix_doing_as_told_finishes_a_lesson_within_minutes(game, rules):
    tips, seconds = follow(taking(game, rules))
    assert tips[-1].endswith("You are ready to play.")
    assert seconds < 360


def test_the_lobbys_lesson_teaches_the_tables_rules():
    buttons = Buttons(lobby_of(options=Options(rules={"skip_card": "J"})))
    buttons.press("learn", "burn")
    assert "J skips" in map(str, buttons.scene.body.table.specials)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("powers", [HIGH_POWERS, NO_POWERS])
def test_the_screen_marks_only_the_specials_that_are_in_force(powers, lang):
    player = Player(burn_with("2S 5H 8D TC JS", **powers), lang=lang)
    table = player.client.scene(player.now).body.table
    marked = {one.card[0] for one in table.own.fan if one.special}
    assert marked == set(powers.values()) & {"5", "J"}
    assert not re.search("[2378]|10", " ".join(map(player.client.language.say, table.specials)))


def test_the_screen_says_which_specials_must_fit():
    seen = Player(burn_with("4S", pile="9C", **PRESETS["shithead"][1])).look()
    assert "(7/8 must fit)" in seen
    assert "you need 9 or more, or 2/3/10. Nothing fits" in seen
    assert "goes on anything" not in seen


def test_the_screen_shows_which_way_play_goes_where_that_can_change():
    player = Player(burn("9S KS", "4H 5H", "4D 5D", reverse_card="9"))
    assert "play goes →" in player.look()
    assert "Next: Bo." in player.look()
    seen = player.apply(jump(0, "9S"))
    assert "← reversed" in seen
    assert "Cy is to play 9 or more. Next: Bo." in seen
    assert "play goes" not in Player(burn("9S KS", "4H 5H", "4D 5D")).look()


def test_skips_that_go_right_round_the_table_are_counted():
    game = burn("8S 8H 8D KS", "4H")
    effect = words_for(game).effect(jump(0, "8S 8H 8D").to_json(), game.view(0))
    assert str(effect) == "That would skip 3 turns. You would need 8 or more."


def test_the_keys_offer_no_burying_where_that_is_a_foul():
    assert "to bury" in Player(deal("egyptian")).press("?")
    assert "to bury" not in Player(deal("egyptian", self_tap=False)).press("?")
