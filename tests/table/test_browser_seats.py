"""A browser's seat plays like any other, but never votes or hosts."""

from p2pcards.table.core import commands, events
from p2pcards_protocol.log import Ack, Append, Moved
from tests.sim.world import World


def with_phones(world, laptops, phones, role="person", **options):
    """The first laptop serves the phones."""
    players = phones + laptops - (role == "watcher")
    roles = [role] + ["person"] * (laptops - 1)
    machines = [world.add(f"L{n}", one, players=players, **options) for n, one in enumerate(roles)]
    served = [world.add(f"Phone {n}") for n in range(phones)]
    for phone in served:
        phone.via = machines[0]
    for machine in world.machines:
        machine.start()
    world.until(lambda: all(machine.seen(events.MoveMade) for machine in world.machines))
    return machines, served


def test_one_laptop_that_only_watches_and_five_phones_are_a_table():
    world = World()
    (laptop,), phones = with_phones(world, 1, 5, "watcher", max_moves=20)
    assert [voter.key for voter in laptop.match.log.voters] == [laptop.key]
    world.until(lambda: all(phone.seen(events.GameEnded) for phone in phones))


def test_three_laptops_outlive_the_one_that_serves_and_its_phones_come_back():
    world = World()
    (server, *others), phones = with_phones(world, 3, 4, game="egyptian", stand_in_s=1.0)
    seats = [phone.hands.turn.seat for phone in phones]
    server.crash()
    moves = len(others[0].seen(events.MoveMade))
    world.until(lambda: len(others[0].seen(events.MoveMade)) > moves + 10)
    for machine in (server, *phones):
        machine.start()
    world.until(lambda: all(phone.hands.turn for phone in phones))
    assert [phone.hands.turn.seat for phone in phones] == seats


def test_a_phone_that_stays_away_gets_a_stand_in_until_it_is_back():
    world = World()
    (laptop,), (phone,) = with_phones(world, 1, 1, game="egyptian", stand_in_s=5.0)

    def stood_in():
        return next((seats.stood_in for seats in reversed(laptop.seen(events.SeatsChanged))), None)

    phone.submit(commands.SetAway(True))
    assert 5 <= world.until(stood_in) < 5.5
    phone.submit(commands.SetAway(False))
    assert world.until(lambda: not stood_in()) < 0.5


def test_a_races_poll_is_passed_to_the_page():
    world = World()
    _, (phone, _) = with_phones(world, 1, 2, game="egyptian", pace_ms=50)
    world.until(lambda: phone.seen(events.PollAsked), within_s=120)


def test_a_phone_is_sent_only_committed_moves_and_answers_few_of_them():
    def listen(sender, receiver, message):
        if isinstance(message, Append) and receiver in phones:
            if any(isinstance(entry, Moved) for entry in message.entries):
                moves.append(message.after + len(message.entries) <= message.commit)
        elif isinstance(message, Ack) and sender in phones:
            answers.append(message)

    world, moves, answers = World(), [], []
    _, phones = with_phones(world, 1, 3, game="burn", pace_ms=0)
    world.wiretaps.append(listen)
    world.run(5)
    assert len(moves) > 20
    assert all(moves)
    assert len(answers) < len(moves) / 2
