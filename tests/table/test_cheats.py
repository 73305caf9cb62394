"""Peers that run changed code."""

import msgspec
import pytest
from msgspec.structs import replace

from p2pcards.games.moves import STOP
from p2pcards.table.core import commands, events
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.lobby.scores import scored
from p2pcards.table.lobby.seating import after_game
from p2pcards.table.raft import host_proof
from p2pcards.table.referee.race import Showing, judge, tap_of
from p2pcards_protocol.frames import pack, unpack
from p2pcards_protocol.log import (
    Ack,
    Append,
    Ballot,
    Elected,
    Ended,
    GiveUp,
    Moved,
    RequestVote,
    TakeOver,
    TappedLate,
    Vote,
)
from p2pcards_protocol.messages import MESSAGES
from p2pcards_protocol.play import Play, Refuse, Show
from p2pcards_protocol.shuffle import Charter, Draft, Reveal, Seat, Sign, Terms
from tests.sim.hands import Idle
from tests.sim.world import World


@pytest.fixture
def world(monkeypatch):
    """With no checker to stop the game: here the players must notice for themselves."""
    monkeypatch.setattr("tests.sim.checker.demand", lambda *_: None)
    monkeypatch.setattr("tests.sim.checker.Checker._check_entry", lambda *_: None)
    return World()


def warning_of(world, guest):
    world.until(lambda: guest.seen(events.GameEnded))
    return str(guest.seen(events.GameEnded)[0].mismatch)


def change_entries(world, change):
    def wiretap(sender, receiver, message):
        if isinstance(message, Append):
            return replace(message, entries=tuple(map(change, message.entries)))
        return None

    world.wiretaps.append(wiretap)


def test_a_host_that_stacks_the_deck_is_found_out(world, monkeypatch):
    honest = SignedGame.deck
    monkeypatch.setattr(SignedGame, "deck", lambda *args: honest(*args)[::-1])
    _, guest = world.seat(2, game="egyptian", max_moves=6)
    monkeypatch.setattr(SignedGame, "deck", honest)
    assert "not those of the deal" in warning_of(world, guest)


def test_a_host_that_shows_one_wrong_card_is_found_out(world):
    def wiretap(sender, receiver, message):
        if isinstance(message, Show) and message.seq == 2:
            public = unpack(message.public)
            public["view"]["pile"][0] = "2S" if public["view"]["pile"][0] != "2S" else "3S"
            return replace(message, public=pack(public))
        return None

    world.wiretaps.append(wiretap)
    _, guest = world.seat(2, game="egyptian", max_moves=6)
    assert "shown after move 2" in warning_of(world, guest)


def test_a_host_that_swaps_a_seed_is_found_out(world):
    change_entries(
        world, lambda e: replace(e, seeds=(bytes(32), e.seeds[1])) if isinstance(e, Ended) else e
    )
    _, guest = world.seat(2, max_moves=4)
    assert "is not the one signed for" in warning_of(world, guest)


def test_a_host_that_slips_in_an_illegal_move_is_found_out(world):
    def change(entry):
        is_first = isinstance(entry, Moved) and entry.answers == 0
        return replace(entry, move={"player": 1, "do": "flip"}) if is_first else entry

    change_entries(world, change)
    _, guest = world.seat(2, game="egyptian", max_moves=6)
    assert warning_of(world, guest) == "Move 1 was illegal. It is not your turn."


def test_a_host_that_stops_the_game_while_ahead_is_found_out(world):
    host, guest = world.seat(2, hands=Idle)
    host.match._hosting._play.arbiter._make(STOP, 0)
    assert warning_of(world, guest) == "The host ended the game before its time."


@pytest.mark.parametrize("public", [b"\xc1", pack([]), pack({"view": {"pile": 7}, "last": None})])
def test_a_view_that_no_game_could_have_never_reaches_a_screen(world, public):
    host, guest = world.seat(2, hands=Idle)
    guest.events.clear()
    show = Show(host.match.id, 0, public, 0.0, seat=guest.hands.turn.seat)
    guest.do("received", host.key, show)
    assert not guest.seen(events.TurnShown)
    assert "cannot be trusted" in str(guest.seen(events.GameCalledOff)[0].why)


@pytest.mark.parametrize("field", ["rules", "seats", "commitment"])
def test_nobody_signs_or_gives_a_seed_for_terms_that_the_lobby_did_not_show(world, field):
    sent = set()

    def wiretap(sender, receiver, message):
        sent.add(type(message))
        if not isinstance(message, Draft):
            return None
        terms = msgspec.json.decode(message.terms, type=Terms)
        machines = tuple(replace(machine, commitment=bytes(32)) for machine in terms.machines)
        change = {
            "rules": {"rules": terms.rules | {"blind": 4}},
            "seats": {"seats": terms.seats[::-1]},
            "commitment": {"machines": machines},
        }[field]
        return Draft(msgspec.json.encode(replace(terms, **change)).decode())

    world.wiretaps.append(wiretap)
    for name in "Ann", "Bo":
        world.add(name, players=2).start()
    world.run(8)
    assert sent & {Draft, Sign, Reveal} == {Draft}


def test_a_guest_that_holds_back_its_seed_is_named_and_the_redeal_is_recorded(world):
    def wiretap(sender, receiver, message):
        if isinstance(message, Reveal):
            world.wiretaps.clear()
            return replace(message, seed=bytes(32))
        return None

    world.wiretaps.append(wiretap)
    host, guest = world.seat(2, max_moves=2)
    assert f"{guest.name} gave no seed" in str(host.seen(events.GameCalledOff)[0].why)
    world.until(lambda: guest.seen(events.GameCalledOff))
    assert "during the shuffle" in str(guest.seen(events.GameCalledOff)[0].why)
    assert warning_of(world, host) == "None"
    assert '\\"called_off\\"' in host.seen(events.GameEnded)[0].record.text()


def test_nobody_moves_for_another_seat(world):
    host, guest, _ = world.seat(3, hands=Idle, game="egyptian")
    mine, theirs = guest.hands.turn.seat, host.hands.turn.seat
    for seat in mine, theirs:
        play = Play(host.match.id, seat, 0, {"player": theirs, "do": "tap"}, 0.0, 0.1)
        host.do("received", guest.key, play)
    host.do("received", guest.key, Play(host.match.id, mine, 0, {"do": "stop"}, 0.0, 0.1))
    world.run(2)
    assert not host.seen(events.MoveMade)


def test_nobody_passes_as_the_host_or_votes_for_another(world):
    host, cheat, victim = world.seat(3, hands=Idle)
    game, voters = host.match.id, host.match.log.voters
    ballots = tuple(
        Ballot(voter, cheat.identity.sign(host_proof.ballot_text(game, 2, cheat.key, voter)))
        for voter in voters
    )
    elected = Elected(2, cheat.key, ballots)
    invitation = cheat.identity.sign(host_proof.invitation_text(game, 2, cheat.key))
    for message in (
        Append(game, 1, 1, 1, 2, (Moved(1, {"do": "stop"}, 0),), ()),
        Append(game, 2, 1, 1, 2, (elected,), (elected,)),
        RequestVote(game, 2, 9, 9, invitation=invitation),
        RequestVote(game, 2**53, 9, 9),
        TakeOver(game, 2, invitation),
        Vote(game, 5),
        GiveUp(game),
    ):
        victim.do("received", cheat.key, message)
    world.run(1)
    assert (victim.match.election.host, victim.match.log.term) == (host.key, 1)
    assert victim.match.log.last == 1


def test_a_guest_that_claims_a_later_term_does_not_get_the_hosts_place(world):
    host, cheat, _ = world.seat(3, hands=Idle)
    host.do("received", cheat.key, Ack(host.match.id, 7, cheat.match.log.me.incarnation, False, 0))
    world.run(1)
    assert (world.host, host.match.log.term) == (host, 8)


def test_only_a_few_moves_of_one_seat_wait_at_the_host(world):
    host, guest = world.seat(2, hands=Idle)
    guest.submit(commands.Pause(True))
    world.run(1)
    answers = []
    world.wiretaps.append(lambda _, __, message: answers.append(type(message)))
    seat = guest.hands.turn.seat
    for index in range(100):
        move = {"player": seat, "do": "blind", "index": index}
        host.do("received", guest.key, Play(host.match.id, seat, 0, move, 0.0, 0.1))
    assert answers == [Refuse] * 96


@pytest.mark.parametrize("spot", ["hand", "last"])
def test_a_view_with_a_key_that_is_no_text_crashes_nobody(world, spot):
    game = "burn" if spot == "hand" else "egyptian"
    host, guest = world.seat(2, hands=Idle, game=game)
    view, last = guest.hands.turn.view, None
    if spot == "hand":
        view["hands"][0]["extra"] = {b"key": 1}
    else:
        last = {"player": 0, "do": "flip", "card": "AS", "cards": {b"key": 1}}
    public = pack({"view": view, "last": last})
    guest.do("received", host.key, Show(host.match.id, 0, public, 0.0, seat=guest.hands.turn.seat))
    assert "cannot be trusted" in str(guest.seen(events.GameCalledOff)[0].why)


def test_a_move_that_fills_a_frame_is_not_echoed(world):
    host, guest = world.seat(2, hands=Idle)
    answers = []
    world.wiretaps.append(lambda _, __, message: answers.append(message))
    move = {"do": "nonsense", "pad": "x" * (2**20 - 170)}
    host.do("received", guest.key, Play(host.match.id, guest.hands.turn.seat, 0, move, 0.0, 0.1))
    assert answers == []


def test_no_claim_makes_an_entry_that_the_others_would_refuse():
    play = Play(bytes(16), 0, 0, {}, drawn=-1e10, pressed=1e10)
    tap = tap_of(0, judge(play, Showing(0.0, 0.0, is_rerun=True), 1.0), stand_in=False)
    append = Append(bytes(16), 1, 0, 0, 0, (TappedLate(1, 1, tap),))
    assert MESSAGES.read(pack(append)) == append


def test_a_lobby_with_the_highest_counts_can_still_be_carried_on():
    counts = {"games": 2**53, "wins": 2**53, "points": 2**53}
    plain = {"type": "lobby", "host": bytes(32), "games": 2**53, "version": 2**53, "options": {}}
    lobby = MESSAGES.read(pack(plain | {"members": [], "scores": [{"name": "Ann"} | counts]}))
    later = scored(after_game(lobby), [Seat("Ann"), Seat("Bo")], [1, 2])
    assert MESSAGES.read(pack(replace(later, version=later.version + 1))).scores[1].games == 1


def test_a_charter_that_lacks_a_signature_is_not_joined(world):
    def wiretap(sender, receiver, message):
        if isinstance(message, Charter) and receiver.name == "Eye":
            return replace(message, signatures=message.signatures[:1] * 2)
        return None

    world.wiretaps.append(wiretap)
    world.seat(2, hands=Idle)
    watcher = world.add("Eye", "watcher").start()
    world.run(2)
    assert watcher.match is None
    assert "did not sign" in str(watcher.seen(events.Notice)[0].words)


def test_a_false_hand_is_found_out_in_a_game_that_brings_only_its_rules(world, third_game):
    def wiretap(sender, receiver, message):
        if isinstance(message, Show) and message.seq == 0:
            (first, *rest) = message.own[0]
            return replace(message, own=(("2S" if first != "2S" else "3S", *rest),))
        return None

    world.wiretaps.append(wiretap)
    _, guest = world.seat(2, game=third_game.name)
    assert "shown after move 0" in warning_of(world, guest)


def test_a_false_account_of_a_move_is_found_out(world):
    def wiretap(sender, receiver, message):
        if isinstance(message, Show) and message.seq == 1:
            public = unpack(message.public)
            public["last"]["hand"] = 1 - public["last"]["hand"]
            return replace(message, public=pack(public))
        return None

    world.wiretaps.append(wiretap)
    _, guest = world.seat(2, game="burn", max_moves=6)
    assert "shown after move 1" in warning_of(world, guest)
