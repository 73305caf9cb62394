import re

from p2pcards.table.core import events
from tests.sim.world import World
from tests.table.stacked import Stacked


def test_the_log_tells_an_election_with_its_term_and_the_new_voters():
    world = World()
    old, *guests = world.seat(4, game="burn", stand_in_s=0.5)
    old.crash()
    world.until(lambda: world.host and len(world.host.match.log.voters) == 3)
    told = "\n".join(world.host.log)
    assert "term 1: hostless: the host has gone" in told
    assert f"term 2: host: {world.host.name} hosts" in told
    voters = re.search("term 2: the voters are (.*)", told)[1]
    assert sorted(voters.split(", ")) == sorted(guest.name for guest in guests)


def test_the_log_tells_each_race_with_its_times():
    table = Stacked("7S 7H")
    table.on_card(table.cy, 2, after_s=0.3)
    table.flip(table.ann, table.bo)
    table.world.run(2)
    assert "race for move 3: Cy 300.0 ms" in table.bo.log


def test_the_log_holds_no_card_seed_or_key():
    world = World()
    machines = world.seat(3, game="burn", max_moves=30, stand_in_s=0.5)
    machines[0].crash()
    world.until(lambda: machines[1].seen(events.GameEnded))
    told = "\n".join(line for machine in machines for line in machine.log)
    (facts,) = world.checker.games.values()
    secrets = [*facts.seeds.values(), *(machine.key for machine in machines)]
    assert "is over: places" in told
    assert not re.search(r"\b[2-9TJQKA][SHDC]\b", told)
    assert not any(secret[:4].hex() in told or repr(secret)[2:12] in told for secret in secrets)
