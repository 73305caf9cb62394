"""Events for the client, from the real engines, with no network and no clock."""

import random
from itertools import count

from msgspec.structs import astuple, replace

from p2pcards.base.words import Words
from p2pcards.bots.suggest import suggest
from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.games.cards import fresh_deck, parse_cards
from p2pcards.games.catalog import find_game
from p2pcards.games.moves import Move
from p2pcards.games.records import Record
from p2pcards.table.core import commands, events
from p2pcards.table.core.options import DEFAULTS
from p2pcards_cli.advice import WITH_FLAGS
from p2pcards_cli.screens.scene_screen import SceneScreen
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_protocol.lobby import Lobby, Member, Options
from p2pcards_protocol.shuffle import Seat

NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lee")


def names_for(players):
    return [NAMES[at % 12] + "x" * (at // 12) for at in range(players)]


def key_of(name):
    return name.encode().ljust(32)[:32]


def deal(game, players=2, seed=1, top="", **rules):
    """A shuffled game. `top` names the deck's first cards."""
    rules = find_game(game).settle_rules(players, rules)
    deck, first = fresh_deck(rules["decks"]), parse_cards(top.split())
    random.Random(seed).shuffle(deck)
    for card in first:
        deck.remove(card)
    return find_game(game)(players, rules, first + deck)


def burn_with(hand="", up="", blind="2C 2D 2H", pile="", rank=None, **rules):
    """Two players, the stock gone, and player 0 due with these cards."""
    game = deal("burn", **rules)
    mine = {"player": 0, "hand": hand.split(), "up": up.split(), "blind": blind.split()}
    other = {"player": 1, "hand": ["4C", "5C"], "up": ["AC"], "blind": ["6C"]}
    state = game.state() | {"hands": [mine, other], "pile": pile.split(), "stock": []}
    state |= {"turn": 0, "due_hand": 0, "laying_out": [], "rank": rank or pile[-2:-1] or None}
    return type(game).from_state(game.rules, state)


def sound_move(game):
    """What the table, or the first player that it waits for, would do."""
    if move := game.table_move():
        return move
    player = game.waiting_for()[0]
    legal = [move.to_json() for move in game.legal(player)]
    return Move.from_json(suggest(game.name, game.rules, player, game.view(player), legal))


def record_of(game, players=2, seed=1, moves=400, **rules):
    """A game of sound moves: whole, or cut off after so many."""
    rules = find_game(game).settle_rules(players, rules)
    deck = fresh_deck(rules["decks"])
    random.Random(seed).shuffle(deck)
    played, made = find_game(game)(players, rules, deck), []
    while not played.over and len(made) < moves:
        made.append(sound_move(played))
        played.apply(made[-1])
    return Record(game, tuple(names_for(players)), rules, tuple(deck), tuple(made))


def lobby_of(names=("Ann", "Bo"), you="Ann", options=None, ready=(), scores=(), waiting=None):
    options = options or Options()
    game, bots = options.game or "burn", options.bots or ()
    members = tuple(Member(n, key_of(n), "person", n in ready, delay_ms=12) for n in names)
    seats = [Seat(name, key_of(name)) for name in names]
    seats += [Seat(f"Bot {number}", level=level) for number, level in enumerate(bots, 1)]
    return events.LobbyShown(
        Lobby(members[0].key, 0, 0, options, members, tuple(scores)),
        you=key_of(you),
        opener=members[0].key,
        game=game,
        rules=find_game(game).settle_rules(max(len(seats), 2), options.rules),
        seats=tuple(seats),
        waiting=waiting or Words("Waiting for everyone."),
        blocked=waiting is not None,
    )


def start_of(game, you=0, names=None, pace_ms=0, **options):
    seats = tuple(Seat(name) for name in names or names_for(game.players))
    chosen = replace(DEFAULTS, pace_ms=pace_ms, **options)
    return events.GameStarted(b"", game.name, seats, game.rules, you, chosen)


def turn_of(game, seq=0, seat=0, turn_s=None):
    legal = () if seat is None or game.over else game.legal(seat)
    return events.TurnShown(
        seat=seat,
        bot=None,
        seq=seq,
        last=game.last(),
        view=game.view(seat),
        legal=tuple(move.to_json() for move in legal),
        due=seat in game.waiting_for(),
        contested=game.contested(),
        stands_from=seq,
        pace_ms=0,
        turn_s=turn_s,
        held=0 if seat is None else sum(map(len, game.own_cards(seat))),
    )


def end_of(game, you=0, mismatch=None):
    return events.GameEnded(b"", tuple(game.places), you, record_of(game.name, moves=0), mismatch)


class Calls(list):
    """A `Submit` that only notes the commands."""

    __call__ = list.append

    def of(self, kind):
        return [astuple(command) for command in self if isinstance(command, kind)]


class Player:
    """Somebody at the full screen, who is shown a game and presses keys."""

    def __init__(
        self,
        game=None,
        you=0,
        size=(80, 24),
        names=None,
        watching=False,
        lang="en",
        is_newcomer=False,
        **options,
    ):
        self.calls, self.now, self.size = Calls(), 100.0, size
        self.client = TableClient(
            self.calls,
            Language(lang, WITH_FLAGS),
            Input.KEYS,
            watching=watching,
            is_newcomer=is_newcomer,
        )
        self.page = SceneScreen(self.client)
        self.game, self.you, self._seqs = game, you, count()
        self.hear(events.Listening("party", 47620, ("192.168.1.5:47620",)))
        self.hear(events.HostSettled("Ann", is_you=you == 0))
        if game:
            self.hear(start_of(game, you, names, **options), self.turn())

    def turn(self, **details):
        return turn_of(self.game, next(self._seqs), self.you, **details)

    def hear(self, *heard):
        for event in heard:
            self.client.hear(event, self.now)
        return self.look()

    def sheet(self, ascii_only=False):
        sheet = Sheet(*self.size, self.client.language, ascii_only=ascii_only)
        self.stale_at = self.page.paint(sheet, self.now)
        self.page.shown(self.now)
        return sheet

    def look(self, ascii_only=False):
        """The screen with no colour at all."""
        rows = self.sheet(ascii_only).runs()
        return "\n".join("".join(text for _, text in row) for row in rows)

    def press(self, *keys):
        for key in keys:
            self.page.press(key, self.now)
        return self.look()

    def sent(self, *keys):
        """The one move that these keys make, or None."""
        self.calls.clear()
        self.press(*keys)
        (move,) = [move for _, move, _ in self.calls.of(commands.MakeMove)] or [None]
        return move

    def apply(self, move):
        self.game.apply(Move.from_json(move) if isinstance(move, dict) else move)
        return self.hear(self.turn())

    def play_on(self, moves):
        for _ in range(moves):
            if not self.game.over:
                self.game.apply(sound_move(self.game))
                self.client.hear(self.turn(), self.now)
        return self.look()
