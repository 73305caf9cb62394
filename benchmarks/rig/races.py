"""Races with known reactions between a host and a guest, through a delaying link."""

import json
import random
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import psutil

from benchmarks.rig.hands import Hands
from benchmarks.rig.relay import Link, relay_to
from benchmarks.rig.report import check
from benchmarks.rig.tables import new_party, play_at_a_terminal, program, wait_for_moves
from p2pcards import Record, read_record, write_record
from p2pcards.games.cards import fresh_deck
from p2pcards.store.results import notes
from tests.cli.terminal import PseudoTerminal
from tests.whole.peers import Party

HOST, GUEST = SEATS = 0, 1
NAMES = ("Ann", "Bo")
GAPS_MS = (1, 2, 5, 20)
MOVES_A_RACE = 3
_DECKS = 4
_DECK = fresh_deck(_DECKS)  # in order of rank, so each second card makes a double
MOST_RACES = len(_DECK) // 2 - 1
_REACTION_S = (0.12, 0.16)
"""Quick, to fit many races in, but slow enough for the table to take it for a person's."""
_PACE_MS = 10
"""Not 0, which would turn off the showing of cards at an agreed instant."""


@dataclass(frozen=True)
class Plan:
    gap_ms: int
    reactions_s: tuple[float, float]


@dataclass(frozen=True)
class Race:
    plan: Plan
    real_s: tuple[float, float]
    """Each seat's reaction, as its tapper measured it."""
    judged_ms: dict[int, float]
    """As the table had it, quickest first. A tap that came much later is missing."""
    first_to_arrive: int

    @property
    def quicker(self) -> int:
        return min(SEATS, key=self.real_s.__getitem__)

    @property
    def winner(self) -> int:
        return next(iter(self.judged_ms))

    @property
    def real_gap_ms(self) -> float:
        return 1000 * abs(self.real_s[HOST] - self.real_s[GUEST])

    @property
    def host_gain_ms(self) -> float | None:
        """By how much the table's times favour the host, against the real ones."""
        if len(self.judged_ms) < len(SEATS):
            return None
        host_ms, guest_ms = (self.judged_ms[seat] - 1000 * self.real_s[seat] for seat in SEATS)
        return guest_ms - host_ms


LAST_RACE = Plan(0, (1.5, 1.5))
"""Not counted. It keeps the bots at the table while their link is checked."""

Round = Callable[[Link, Sequence[Plan], int], list[Race]]


def plan_races(repeats: int, rng: random.Random, gaps_ms: Sequence[int] = GAPS_MS) -> list[Plan]:
    """Each gap as often for the host as for the guest, in random order."""
    plans = []
    for gap_ms, slower, _ in product(gaps_ms, SEATS, range(repeats)):
        reaction_s = rng.uniform(*_REACTION_S)
        host_s, guest_s = (reaction_s + (seat == slower) * gap_ms / 1000 for seat in SEATS)
        plans.append(Plan(gap_ms, (host_s, guest_s)))
    rng.shuffle(plans)
    return plans


def race_bots(link: Link, plans: Sequence[Plan], seed: int) -> list[Race]:
    plans = [*plans, LAST_RACE]
    with new_party() as party:
        by_seq = {_shown_at(number): plan for number, plan in enumerate(plans)}
        real_s, record = play_bots(party, host_options(party, plans), by_seq, link, seed)
        return judged_races(plans, real_s, record)[:-1]


def play_bots(
    party: Party, options: Sequence[object], plans: Mapping[int, Plan], link: Link, seed: int
) -> tuple[list[tuple[float, float]], Path]:
    """Play a race at each `seq` that has a plan. Return the real reactions, and the record."""
    logs = [party.folder / f"{name}.log" for name in NAMES]

    def tapper(seat: int) -> tuple[str, str]:
        planned_s = {seq: plan.reactions_s[seat] for seq, plan in plans.items()}
        (file := logs[seat].with_suffix(".json")).write_text(json.dumps(planned_s))
        return program("tapper", file, logs[seat])

    host = party.start(NAMES[HOST], *options, *tapper(HOST))
    host.wait_for("host")
    with relay_to(host.wait_for("listening")["port"], link, seed) as relay:
        guest = party.start(NAMES[GUEST], "--connect", relay.address, "--port", 0, *tapper(GUEST))
        wait_for_moves(host, max(plans))
        relay.check_carries_all(host.process.pid, links=1)
        for peer in (host, guest):
            check(peer.finish() == 0, peer.describe())
            check(len(peer.seen("host")) == 1, f"the host changed\n{peer.describe()}")
    return list(zip(*(_read_log(log, plans) for log in logs), strict=True)), host.record


def race_terminals(link: Link, plans: Sequence[Plan], seed: int) -> list[Race]:
    with new_party() as party, ExitStack() as stack:

        def play(seat: int, *arguments: object) -> PseudoTerminal:
            return stack.enter_context(play_at_a_terminal(party, NAMES[seat], *arguments))

        record = party.folder / "played.jsonl"
        host = play(HOST, *host_options(party, plans), "--record", record)
        host.wait_for(f"host {NAMES[HOST]}")
        (door,) = psutil.Process(host.process.pid).net_connections("tcp")
        relay = stack.enter_context(relay_to(door.laddr.port, link, seed))
        hands = Hands([host, play(GUEST, "--connect", relay.address, "--port", 0)])
        real_s = tap_all(hands, plans)
        relay.check_carries_all(host.process.pid, links=1)
        host.wait_for(record.exists)
        return judged_races(plans, real_s, record)


def tap_all(hands: Hands, plans: Sequence[Plan]) -> list[tuple[float, float]]:
    """The real reactions."""
    return [
        hands.race(_DECK[2 * number : 2 * number + 2], plan.reactions_s)
        for number, plan in enumerate(plans)
    ]


def host_options(party: Party, plans: Sequence[Plan]) -> tuple[object, ...]:
    assert len(plans) <= MOST_RACES
    deal = Record("egyptian", NAMES, {"decks": _DECKS}, tuple(_DECK))
    return playing_on(party, deal, MOVES_A_RACE * len(plans))


def playing_on(party: Party, record: Record, moves: int) -> tuple[object, ...]:
    """Give the host's options for so many more moves of that game."""
    write_record(record, stacked := party.folder / "stacked.jsonl")
    table = "--players", len(SEATS), "--pace", _PACE_MS, "--no-discovery", "--port", 0
    return "--from", stacked, "--max-moves", len(record.moves) + moves, *table


def _shown_at(race: int) -> int:
    """The `seq` at which that race's double shows."""
    return MOVES_A_RACE * race + 2


def _read_log(log: Path, seqs: Collection[int]) -> list[float]:
    real_s = dict(map(str.split, log.read_text().splitlines()))
    check(len(real_s) == len(seqs), f"{log.stem} moved in {len(real_s)} races of {len(seqs)}")
    return [float(real_s[str(seq)]) for seq in seqs]


def judged_races(
    plans: Sequence[Plan], real_s: Sequence[tuple[float, float]], record: Path
) -> list[Race]:
    races = []
    verdicts = {note["seq"]: note for note in notes(read_record(record), "race")}
    for number, (plan, real) in enumerate(zip(plans, real_s, strict=True)):
        note = verdicts.get(_shown_at(number) + 1)
        check(note, f"the record has no verdict on race {number}")
        judged_ms = {tap["player"]: tap["ms"] for tap in note["taps"]}
        races.append(Race(plan, real, judged_ms, note["first_to_arrive"]))
    return races
