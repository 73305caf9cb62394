import json
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from statistics import median

import pytest
import trio
from msgspec import structs

from p2pcards.base.words import Words
from p2pcards.bots.egyptian.reflexes import REFLEXES
from p2pcards.games.cards import fresh_deck, parse_cards
from p2pcards.games.catalog import GAMES
from p2pcards.games.moves import STOP, IllegalMove, Move
from p2pcards.games.records import Record
from p2pcards.peer.bot_program import Answerer
from p2pcards.peer.bot_seat import RETRY_S
from p2pcards.peer.bot_seats import BotSeats
from p2pcards.table.core import commands, events
from p2pcards.table.core.options import DEFAULTS
from p2pcards_protocol.shuffle import Seat
from tests.bots.support import exec_bot, python_bot, runs


class Table:
    """Applies moves as they come. Seat 0 is the peer's own if it has a strategy."""

    def __init__(self, strategy=None, level="medium", reaction=None, people=()):
        self.levels = [None if strategy else level, level]
        self.reports, self.sent, self.draws, self.refusals = [], [], [], []
        self.bots = BotSeats(self.submit, strategy, lambda w: self.reports.append(str(w)), reaction)
        self.people = frozenset(people)
        self.applying = True
        self.games = 0

    def deal(self, name, rules=None, *, pace_ms=0, stand_in_s=30.0, top="", max_moves=60):
        rules = GAMES[name].settle_rules(2, rules or {})
        deck = fresh_deck(rules["decks"])
        Random(self.games).shuffle(deck)
        cards = parse_cards(top.split())
        deck.sort(key=lambda card: [*cards, card].index(card))
        self.record = Record(name, ("A", "B"), rules, tuple(deck))
        self.game, self.moves, self.stands_from = self.record.start(), [], [0, 0]
        self.pace_ms, self.max_moves, self.ended = pace_ms, max_moves, trio.Event()
        self.games += 1
        options = structs.replace(DEFAULTS, pace_ms=pace_ms, stand_in_s=stand_in_s)
        seats = (Seat("A"), Seat("B"))
        game_id = bytes([self.games])
        self.bots.handle(events.GameStarted(game_id, name, seats, rules, 0, options, self.people))

    async def play(self, name, rules=None, **options):
        self.deal(name, rules, **options)
        self.show()
        with trio.fail_after(600 if self.pace_ms else 60):
            await self.ended.wait()

    def turn(self, seat):
        game = self.game
        return events.TurnShown(
            seat,
            self.levels[seat],
            len(self.moves),
            game.last(),
            game.view(seat),
            legal=tuple(move.to_json() for move in game.legal(seat)),
            due=seat in game.waiting_for(),
            contested=game.contested(),
            stands_from=self.stands_from[seat],
            pace_ms=self.pace_ms,
            turn_s=None,
        )

    def show(self, *seats):
        for seat in seats or (0, 1):
            self.bots.handle(self.turn(seat))

    def submit(self, command):
        (self.drawn if isinstance(command, commands.Drawn) else self.move)(
            *structs.astuple(command)
        )

    def drawn(self, turn, at):
        self.draws.append((turn.seat, turn.seq, at))

    def move(self, turn, move, at):
        drawn = [when for seat, seq, when in self.draws if (seat, seq) == (turn.seat, turn.seq)]
        assert min(drawn) <= at
        self.sent.append((turn.seat, turn.seq, move))
        if not self.applying:
            return
        if turn.seq < self.stands_from[turn.seat]:
            self.refuse(turn, move, late=True)
            return
        try:
            self.make(Move.from_json(move))
        except IllegalMove as illegal:
            self.refusals.append(move)
            self.refuse(turn, move, late=False, why=illegal.words)
            return
        self.show()
        while not self.game.over and (move := self.own_move()):
            self.make(move)
            self.show()
        if self.game.over:
            record = replace(self.record, lines=tuple(self.moves))
            self.bots.handle(events.GameEnded(b"", tuple(self.game.places), 0, record, None))
            self.ended.set()

    def own_move(self):
        return STOP if len(self.moves) >= self.max_moves else self.game.table_move()

    def make(self, move):
        self.game.apply(move)
        self.moves.append(move)
        for seat in (0, 1):
            if self.game.overtook or seat == move.player:
                self.stands_from[seat] = len(self.moves)

    def refuse(self, turn, move, late, why=None):
        self.bots.handle(events.MoveRefused(turn.seat, turn.bot, turn.seq, move, late, why))


@asynccontextmanager
async def open_table(*arguments, **options):
    table = Table(*arguments, **options)
    async with trio.open_nursery() as nursery:
        await nursery.start(table.bots.run)
        yield table
        nursery.cancel_scope.cancel()


async def until(condition):
    with trio.fail_after(30):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.01)


GAMES_AND_RULES = [("burn", {}), ("burn", {"two_hands": True}), ("egyptian", {})]


@pytest.mark.parametrize("strategy", [None, "random", "simple"])
@pytest.mark.parametrize(("game", "rules"), GAMES_AND_RULES)
async def test_with_no_pace_bots_finish_with_no_delay(autojump_clock, strategy, game, rules):
    async with open_table(strategy, "easy") as table:
        await table.play(game, rules)
    assert trio.current_time() == 0
    assert table.game.over
    assert table.reports == table.refusals == []


@pytest.mark.parametrize(("game", "rules"), GAMES_AND_RULES)
async def test_with_a_pace_bots_finish_and_make_no_move_twice(autojump_clock, game, rules):
    async with open_table("simple") as table:
        await table.play(game, rules, pace_ms=700)
    assert table.game.over
    assert table.reports == []
    assert not [move for move in table.refusals if move["do"] in ("split", "arrange")]


async def test_a_burn_move_takes_a_readable_moment(autojump_clock):
    async with open_table() as table:
        table.deal("burn", pace_ms=700)
        table.show(0)
        await trio.sleep(0.3)
        assert table.sent == []
        await trio.sleep(1)
        assert table.sent[0][2]["do"] == "arrange"


async def test_a_persons_seat_is_left_alone_until_a_bot_is_given_one_turn(autojump_clock):
    async with open_table() as table:
        table.applying, table.levels = False, [None, None]
        table.deal("egyptian")
        table.show()
        await trio.sleep(5)
        assert table.sent == table.draws == []
        table.bots.handle(structs.replace(table.turn(0), bot="medium"))
        await trio.sleep(5)
    assert table.sent == [(0, 0, {"player": 0, "do": "flip"})]


async def test_a_turn_shown_again_is_not_answered_again(autojump_clock):
    async with open_table() as table:
        table.applying = False
        table.deal("burn")
        table.show(0, 0)
        await trio.sleep(5)
    assert len(table.sent) == 1


async def test_a_seat_still_due_after_a_void_move_makes_the_same_move_again(autojump_clock):
    async with open_table("random") as table:
        table.applying = False
        table.deal("burn")
        table.show(0)
        await trio.sleep(1)
        for _ in range(3):
            table.refuse(table.turn(0), table.sent[0][2], late=True)
            await trio.sleep(2 * RETRY_S)
    assert table.sent == table.sent[:1] * 4
    assert table.reports == []


async def test_a_pause_that_never_ends_holds_up_no_later_game(autojump_clock):
    async with open_table() as table:
        table.bots.handle(events.Paused(Words("Too few machines."), stuck=True))
        table.bots.handle(events.GameCalledOff(Words("Given up.")))
        await table.play("burn")
    assert table.game.over


@pytest.mark.parametrize(("misses", "sent"), [(1.0, []), (0.0, ["tap"])])
async def test_an_overtaken_answer_is_dropped_unless_it_lost_a_race(
    autojump_clock, monkeypatch, misses, sent
):
    monkeypatch.setitem(
        REFLEXES, "medium", replace(REFLEXES["medium"], misses_double=misses, fouls=0)
    )
    async with open_table() as table:
        table.applying = False
        table.deal("egyptian", pace_ms=700, top="7S 7H 2C")
        for player in (0, 1):
            table.make(Move(player, "flip"))
        table.show(0)
        await trio.sleep(0.01)
        table.make(Move(1, "tap"))
        table.show(0)
        await trio.sleep(30)
    assert [move["do"] for _, _, move in table.sent] == sent
    assert table.reports == []


class Tapper(Answerer):
    def ask(self, request):
        if request.line.get("legal"):
            request.answered({"do": "tap"}, trio.current_time())


async def reactions_s(strategy, pace_ms, **options):
    """How long the peer's own seat takes over each of many doubles."""
    taken = []
    async with open_table(strategy, **options) as table:
        table.move = lambda *_: taken.append(trio.current_time() - began)
        for _ in range(120):
            table.deal("egyptian", pace_ms=pace_ms, top="7S 7H 2C")
            for player in (0, 1):
                table.make(Move(player, "flip"))
            began = trio.current_time()
            table.show(0)
            await trio.sleep(60)
    assert len(taken) == 120
    return taken


@pytest.mark.parametrize(
    ("strategy", "reaction", "people", "pace_ms", "median_s"),
    [
        (Tapper(), None, [1], 700, 0.62),
        (Tapper(), None, [1], 0, 0),
        (Tapper(), None, [], 700, 0),
        (Tapper(), "none", [1], 700, 0),
        (Tapper(), "easy", [], 700, 1.1),
        (Tapper(), "hard", [], 0, 0.42),
        ("simple", "hard", [1], 700, 0.42),
        ("simple", "none", [1], 700, 0),
    ],
)
async def test_a_strategy_takes_a_persons_time_against_people_unless_told_otherwise(
    autojump_clock, monkeypatch, strategy, reaction, people, pace_ms, median_s
):
    monkeypatch.setattr("secrets.randbits", Random(0).getrandbits)
    monkeypatch.setattr("p2pcards.peer.bot_seat.perf_counter", trio.current_time)
    taken = await reactions_s(strategy, pace_ms, reaction=reaction, people=people)
    assert median(taken) == pytest.approx(median_s, rel=0.1)
    assert min(taken) > 0.18 if median_s else max(taken) == 0


async def test_a_program_hears_every_move_and_is_kept_across_games(tmp_path):
    async with open_table(exec_bot("sound", tmp_path / "log")) as table:
        await table.play("burn", {"two_hands": True}, max_moves=20)
        await table.play("egyptian", max_moves=20)
    lines = [json.loads(text) for text in (tmp_path / "log").read_text().splitlines()]
    assert [line["seq"] for line in lines] == [*range(22), 21] * 2
    assert lines[0]["last"] is None
    assert lines[-1]["result"] == {"places": table.game.places}
    assert len({line["seed"] for line in lines[:22]}) == 1
    assert len({line["pid"] for line in lines}) == 1
    assert not runs(lines[0]["pid"])
    assert table.reports == table.refusals == []


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (python_bot("raises"), "ZeroDivisionError"),
        (python_bot("exits"), "status 7"),
        (python_bot("plays_too_much"), "illegal"),
        (exec_bot("junk"), "no JSON"),
        (exec_bot("huge"), "over 65536 bytes"),
        (exec_bot("deaf"), "no answer in 0.5 s"),
        (exec_bot("no_newline"), "no answer in 0.5 s"),
    ],
    ids=lambda value: value.split(":")[-1].split()[-1],
)
async def test_a_bad_bot_is_reported_and_the_game_goes_on(monkeypatch, strategy, cause):
    monkeypatch.setattr("p2pcards.bots.process.program.START_S", 0)
    async with open_table(strategy) as table:
        await table.play("burn", stand_in_s=0.5 if "answer" in cause else 30)
    assert table.game.over
    assert len(table.reports) == 1 + ("too_much" in strategy), "that one breaks two rules"
    assert cause in table.reports[0]


@pytest.mark.parametrize("how", ["slow", "greets"])
async def test_a_program_may_be_slow_to_start_and_print_as_it_does(how):
    async with open_table(exec_bot(how)) as table:
        await table.play("burn", stand_in_s=1, max_moves=12)
    assert table.game.over
    assert table.reports == table.refusals == []


@pytest.mark.parametrize("how", ["windows", "stutters"])
async def test_an_answer_counts_however_its_bytes_come(how):
    async with open_table(exec_bot(how)) as table:
        await table.play("burn", max_moves=12)
    assert table.game.over
    assert table.reports == table.refusals == []


async def test_bots_with_no_pace_leave_other_tasks_their_turns(autojump_clock):
    async with open_table() as table:
        table.deal("burn")
        table.show()
        assert table.sent == []
        await trio.lowlevel.checkpoint()
        assert not table.game.over
        await table.ended.wait()


async def test_a_bot_s_reaction_does_not_include_the_thinking_of_the_others(autojump_clock):
    async with open_table() as table:
        table.applying, steps = False, []
        table.drawn = table.move = lambda turn, *_: steps.append(turn.seat)
        table.deal("egyptian", top="7S 7H 2C")
        for player in (0, 1):
            table.make(Move(player, "flip"))
        table.show()
        await trio.sleep(1)
    assert steps in ([0, 0, 1, 1], [1, 1, 0, 0])


async def test_a_failed_program_starts_afresh_for_the_next_game(tmp_path):
    async with open_table(exec_bot("huge", tmp_path / "log")) as table:
        await table.play("burn", max_moves=6)
        await table.play("burn", max_moves=6)
    lines = [json.loads(text) for text in (tmp_path / "log").read_text().splitlines()]
    assert len({line["pid"] for line in lines}) == len(table.reports) == 2


async def test_nothing_that_a_program_started_outlives_the_table(tmp_path):
    log = tmp_path / "log"
    async with open_table(exec_bot("spawns", log)):
        await until(lambda: log.exists() and log.read_text().endswith("\n"))
        pids = [int(pid) for pid in log.read_text().split()]
        assert all(map(runs, pids))
    await until(lambda: not any(map(runs, pids)))


@pytest.mark.parametrize(("strategy", "level"), [("strong", "medium"), (None, "hard")])
async def test_strong_plays_from_a_process_of_its_own(strategy, level):
    async with open_table(strategy, level) as table:
        await table.play("burn", max_moves=8)
        await table.play("egyptian", max_moves=30)
    assert table.game.over
    assert table.reports == []


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_a_game_with_only_rules_needs_no_process(
    autojump_clock, third_game, monkeypatch, level
):
    monkeypatch.delattr("p2pcards.peer.bot_program.Program")
    async with open_table("strong", level) as table:
        await table.play("tricks", pace_ms=700)
    assert len(table.moves) == 52
    assert table.reports == table.refusals == []


@pytest.mark.parametrize("people", [(), (1,)])
async def test_a_built_in_bot_minds_its_manners_only_among_people(autojump_clock, people):
    async with open_table("random", people=people) as table:
        await table.play("egyptian", max_moves=300)
    game, own = table.record.start(), ""
    for move in table.moves:
        game.apply(move)
        if move.player == 0:
            own += "F" if "foul" in game.last() else "b" if "buried" in game.last() else "."
    assert "b" in own
    assert ("F" in own or "bbb" in own) is not bool(people)
