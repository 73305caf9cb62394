import re
import signal
from time import perf_counter

import polib
import pytest
import trio

from p2pcards.base.words import Words
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.narrator import Narrator
from p2pcards.client.language import Language
from p2pcards.client.naming import in_full, listed
from p2pcards.net.network import Network
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core.events import Listening
from p2pcards.table.local_player import LocalPlayer
from p2pcards_protocol.lobby import Options
from tests.cli.tables import Player, deal
from tests.client.sentences import CATALOGUE, templates

BLANK = re.compile(r"\{\w+\}")


def test_the_catalogue_has_every_sentence_with_its_blanks_and_no_other():
    translated = {
        entry.msgid: entry.msgstr for entry in polib.pofile(str(CATALOGUE)) if entry.msgstr
    }
    assert set(translated) == set(templates()), "run: python -m tests.client.sentences"
    for english, chinese in translated.items():
        assert set(BLANK.findall(chinese)) == set(BLANK.findall(english)), english


def test_a_sentence_that_a_newer_peer_sends_is_shown_as_it_came():
    assert Language("zh").say(Words("Unheard of {what}", what=Words("Pile"))) == "Unheard of 牌堆"


@pytest.mark.parametrize(("game", "words"), [("burn", "暗牌"), ("egyptian", "洋式拉大车")])
def test_a_chinese_screen_has_no_english_but_names(game, words):
    screen = Player(deal(game), lang="zh").play_on(12)
    assert words in screen
    assert set(re.findall("[A-Za-z]{2,}", screen)) <= {"Ann", "Bo", "Burn", "party"}


def test_a_rewording_is_applied_at_any_depth_and_then_translated():
    rewordings = {"Pile": "Game"}
    words = listed([Words("Pile"), "Pile"])
    assert Language("en", rewordings).say(words) == "Game, Pile"
    assert Language("zh", rewordings).say(words) == Language("zh").say(
        listed([Words("Game"), "Pile"])
    )


def test_lists_and_spoken_cards_are_not_translated_until_they_are_said():
    words = in_full(["QH", "4S"])
    assert Language("en").say(words) == "queen of hearts, 4 of spades"
    assert not re.search("[a-z,]", Language("zh").say(words))


async def test_two_peers_in_one_process_each_speak_their_own_language():
    told = {"en": [], "zh": []}
    post, addresses = trio.open_memory_channel(2)

    async def sit(code, connect):
        language, narrator = Language(code), Narrator(Evening(in_full))

        def show(event):
            if isinstance(event, Listening):
                post.send_nowait(f"127.0.0.1:{event.port}")
            told[code] += map(language.say, narrator.hear(event))

        network = Network("tongues", None, connect, 0, discovery=False, interface="127.0.0.1")
        options = Options(players=2, pace_ms=0, max_moves=6)
        player = LocalPlayer(code.upper(), "bot", options, 1, perf_counter())
        await Peer(PeerSetup(network, player, "simple"), show).run()

    untouched = signal.getsignal(signal.SIGTERM)
    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(sit, "en", ())
            nursery.start_soon(sit, "zh", (await addresses.receive(),))
            assert signal.getsignal(signal.SIGTERM) == untouched, "signals are the program's"
    english, chinese = "\n".join(told["en"]), "\n".join(told["zh"])
    assert re.search(r"played \w+ of (?s:.*)Places: 1st", english)
    assert english.isascii()
    assert "名次" in chinese
    assert not re.search("played| of |Places", chinese)
