"""Crowded scenes for the layout test. Each is made by a real client from a real game."""

from itertools import count
from typing import get_args
from unittest.mock import patch

from msgspec.structs import replace

from p2pcards.client.game.moments import TURNING_S
from p2pcards.client.interaction.scene import Input
from p2pcards.games.burn.game import Burn
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.feats import FeatKind
from p2pcards.games.moves import Move
from p2pcards.table.core import events
from p2pcards.table.deal.terms import evening_id
from p2pcards.web.labels import language_for_page
from p2pcards.web.scene import scene_as_json
from p2pcards_protocol.lobby import Evening, Options, Score
from p2pcards_protocol.log import Tap
from tests.cli.tables import (
    end_of,
    key_of,
    lobby_of,
    names_for,
    record_of,
    sound_move,
    start_of,
    turn_of,
)
from tests.client.buttons import Buttons
from tests.client.reviews import answer, game_events, random_record
from tests.web.pages import as_a_page_reads

PARTY = ("Mei", "Christopher", "Christine", "Omar", "Bo", "Zoë", "Priya", "Dee")
AWKWARD = (
    "Wolfgang Amadeus Mozart",
    "Christopher",
    "Christine",
    "محمد عبد الله",
    "שרה",
    "欧阳娜娜和她的好朋友们",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Bo",
    "Maximiliana Featherstone",
    "Zoë",
    "Bot 1",
    "Bot 2",
)
EVERY_RULE = {
    "burn": Burn.presets["shithead"] | {"voluntary_pickup": True, "reverse_card": "9", "blind": 6},
    "egyptian": dict.fromkeys(("marriage", "top_bottom", "tens", "runs"), True)
    | Egyptian.presets["ratscrew"],
}
EVENING = Evening(bytes(16), 0)
TONIGHT = evening_id(EVENING)
INVITATION = events.Invitation(
    "http://192.168.100.200:8752/#k=hpCqfowbclTb1qcB", "192.168.100.200", 8752, "803814"
)


class Viewer(Buttons):
    """A browser at a table: a player in the first seat, or a watcher."""

    def __init__(self, names, *, watching=False, language="en"):
        super().__init__(way=Input.TOUCH, watching=watching)
        self.names, self.seat = names, None if watching else 0
        self.client.language = language_for_page(language)
        self.scores = tuple(
            Score(name, 12, number % 3, (7 * number + 5) % 23, key_of(name))
            for number, name in enumerate(names)
        )
        listening = events.Listening("party", 47620, ("192.168.100.200:47620",))
        standings = tuple(
            events.Standing(name, 131, 42, 17, 358, 12, 31.4 - number, 243.0, TONIGHT.hex(), 26.0)
            for number, name in enumerate(names)
        )
        self.hear(events.LeagueShown(standings))
        self.hear(listening, events.HostSettled(names[1], False), events.ServingChanged(INVITATION))

    def json(self):
        return as_a_page_reads(scene_as_json(self.scene, self.client.language, bells=0))

    def in_lobby(self, game="burn", **rules):
        names = self.names if self.seat == 0 else (*self.names, "Screen")
        you = names[-1 if self.seat is None else 0]
        shown = lobby_of(names, you, Options(game, rules), names[1::2], self.scores)
        shown = replace(shown, lobby=replace(shown.lobby, evening=EVENING, played=12))
        self.hear(replace(shown, seats=shown.seats[: len(self.names)]))
        return self

    def dealt(self, name, seed=1, pace_ms=0, **rules):
        self._record = record_of(name, len(self.names), seed, moves=0, **rules)
        self.game, self._moves = self._record.start(), []
        start = start_of(self.game, self.seat, self.names, pace_ms=pace_ms)
        self.hear(replace(start, scores=self.scores, loser=1))
        return self._shown()

    def play(self, is_done, choose=sound_move):
        while not is_done(self.game):
            self._apply(choose(self.game))
        return self

    def to_your_turn(self, after_moves):
        moves = count()
        return self.play(lambda game: next(moves) >= after_moves and game.view(0)["turn"] == 0)

    def hoarding(self, cards, hand=0):
        """Take every pile, until that hand of yours is so large and your first is due."""

        def is_large(game):
            view = game.view(0)
            return len(view["hands"][hand]["hand"]) >= cards and view["due_hand"] == 0

        def choose(game):
            legal = game.legal(game.waiting_for()[0])
            is_yours = game.view(0)["due_hand"] == hand
            return next((move for move in legal if is_yours and move.do == "pickup"), legal[0])

        return self.play(is_large, choose)

    def raced(self):
        """Play until everyone has tapped for a pile."""
        self.play(lambda game: game.contested() and len(game.view(0)["pile"]) > 2)
        self._apply(Move.from_json({"player": 1, "do": "tap"}))
        order = sorted(range(len(self.names)), key=lambda player: player != 1)
        taps = tuple(Tap(player, 243 + 31 * at) for at, player in enumerate(order))
        self.hear(events.RaceJudged(self.scene.turn.seq, taps, too_close=False))
        return self

    def at_moment(self, kind):
        """Play at a slow pace until that moment is showing."""
        while not (moment := self.client.scene(self.now).body.moment) or moment.kind != kind:
            self.now += 5
            self._apply(sound_move(self.game))
        return self

    def turned_over(self):
        self.now += TURNING_S + 0.1
        return self

    def ended(self):
        self.play(lambda game: game.over)
        record = self._record.with_moves(self._moves)
        self.later().hear(replace(end_of(self.game, self.seat), record=record))
        return self

    def out_of_time(self):
        self._apply(Move.from_json({"do": "stop"}))
        return self.ended()

    def finished(self):
        self.ended()
        self.in_lobby(self.game.name)
        return self.later()

    def won(self):
        """End the evening, with every award."""
        winner, first, second = max(self.scores, key=lambda one: one.points), *self.names[:2]
        awards = tuple(events.Award(kind, first, 23, second) for kind in get_args(FeatKind))
        self.hear(events.EveningWon(winner, TONIGHT, self.scores))
        self.hear(events.AwardsGiven(TONIGHT, awards))
        return self

    def waiting_for_one_who_is_away(self):
        wait = events.StandInWait(1, ends_in_s=600, may_end_in_s=0)
        away = events.SeatsChanged(away=frozenset({1, 2}), stood_in=frozenset({2}))
        self.hear(events.AttendanceChanged(waits=(wait,)), away)
        return self

    def opening(self, action, target=""):
        self.press(action, target)
        return self

    def later(self):
        self.now += 30
        return self

    def _apply(self, move):
        self.game.apply(move)
        self._moves.append(move)
        self._shown()

    def _shown(self):
        self.client.hear(turn_of(self.game, len(self._moves), self.seat), self.now)
        return self


def at_any_screen(**who):
    """Give the scenes that a phone and a shared screen both have, by name."""

    def viewer(names, language="en"):
        return Viewer(names, language=language, **who)

    def burn(names, language="en", **rules):
        return viewer(names, language).dealt("burn", **rules).to_your_turn(4 * len(names)).later()

    def egyptian(names, language="en", **rules):
        return viewer(names, language).dealt("egyptian", **rules)

    def paced(name, names=PARTY[:6]):
        return viewer(names).dealt(name, pace_ms=700)

    return {
        "moment of a burn": paced("burn").at_moment("burned"),
        "moment of a pick-up": paced("burn", AWKWARD[:8]).at_moment("pickup"),
        "moment of a race": paced("egyptian").raced(),
        "moment of a last card": paced("burn").at_moment("turning").turned_over(),
        "moment of an ending": paced("burn").ended(),
        "moment of time up": paced("burn", AWKWARD).to_your_turn(60).out_of_time(),
        "burn for 2": burn(PARTY[:2]),
        "burn for 6": burn(PARTY[:6]),
        "burn for 8": burn(PARTY),
        "burn for 12": burn(AWKWARD),
        "burn for 48": viewer(names_for(48)).dealt("burn"),
        "burn with two hands": burn(AWKWARD[:6], two_hands=True),
        "burn with every rule": burn(
            AWKWARD[:6], **EVERY_RULE["burn"]
        ).waiting_for_one_who_is_away(),
        "burn in Chinese": burn(AWKWARD[:6], "zh").waiting_for_one_who_is_away(),
        "burn laying out": viewer(AWKWARD[:6]).dealt("burn", two_hands=True, blind=6),
        "egyptian for 2": egyptian(PARTY[:2]).to_your_turn(3),
        "egyptian for 6": egyptian(PARTY[:6]).raced().later().to_your_turn(3),
        "egyptian race": egyptian(AWKWARD[:6]).raced(),
        "egyptian for 12": egyptian(AWKWARD, **EVERY_RULE["egyptian"])
        .to_your_turn(3)
        .waiting_for_one_who_is_away(),
        "egyptian in Chinese": egyptian(AWKWARD[:6], "zh", **EVERY_RULE["egyptian"]).raced(),
        "lobby for 6": viewer(PARTY[:6]).in_lobby(),
        "lobby for 12": viewer(AWKWARD).in_lobby("burn", **EVERY_RULE["burn"]),
        "lobby in Chinese": viewer(AWKWARD[:6], "zh").in_lobby("egyptian"),
        "result for 6": viewer(PARTY[:6]).dealt("burn").finished(),
        "result for 12": viewer(AWKWARD).dealt("burn").finished(),
        "finale for 6": viewer(PARTY[:6]).dealt("burn").finished().won(),
        "finale for 12": viewer(AWKWARD).dealt("burn").finished().won(),
        "finale in Chinese": viewer(AWKWARD[:6], "zh").in_lobby().won(),
    }


def on_a_shared_screen():
    return at_any_screen(watching=True)


def on_a_phone():
    def hoarder(cards, hand=0, **rules):
        viewer = Viewer(PARTY[:6]).dealt("burn", voluntary_pickup=True, decks=3, **rules)
        return viewer.hoarding(cards, hand).later()

    def reviewing(game):
        viewer = Viewer(AWKWARD[:2])
        viewer.hear(*game_events(random_record(game=game, most=60)))
        viewer.later().press("review")
        with patch("p2pcards.review.burn.review._ROUNDS", 1):
            answer(viewer)
        return viewer

    def in_lobby():
        return Viewer(AWKWARD).in_lobby()

    return at_any_screen() | {
        "7 cards": hoarder(7),
        "12 cards": Viewer(PARTY[:6]).dealt("burn", two_hands=True),
        "40 cards": hoarder(40),
        "30 idle cards": hoarder(30, hand=6, two_hands=True),
        "settings": in_lobby().opening("settings"),
        "menu": hoarder(3).opening("menu"),
        "question": hoarder(3).opening("leave"),
        "rules": hoarder(3).opening("help"),
        "score": in_lobby().opening("scores"),
        "league": in_lobby().opening("league"),
        "invitation": in_lobby().opening("invitation"),
        "lesson": in_lobby().opening("learn", "burn"),
        "drill": in_lobby().opening("drill"),
        "drill under way": in_lobby().opening("drill").opening("move"),
        "out": Viewer(PARTY[:6]).dealt("burn", seed=4).play(lambda game: game.places[0]).later(),
        "review": reviewing("burn"),
        "review of taps": reviewing("egyptian"),
        "replay": Viewer(PARTY[:2]).dealt("burn").finished().opening("replay"),
    }
