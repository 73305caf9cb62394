"""What the length of a view tells somebody who records the encrypted link."""

from collections import defaultdict

import pytest
from msgspec.structs import replace

from p2pcards_protocol.frames import pack
from p2pcards_protocol.play import Show
from tests.sim.world import World


@pytest.mark.parametrize("rules", [{}, {"jump_in": True}, {"decks": 3, "two_hands": True}])
def test_the_length_of_a_view_does_not_tell_what_the_hand_can_play(rules):
    lengths, move_counts = defaultdict(set), defaultdict(set)

    def measure(sender, receiver, message):
        if isinstance(message, Show) and any(message.own) and sender is not receiver:
            public = (message.due, sum(map(len, message.own)))
            bare = replace(message, legal=(), padding=b"")
            lengths[public].add(len(pack(message)) - len(pack(bare)))
            move_counts[public].add(len(message.legal))

    world = World(seed=1)
    world.wiretaps.append(measure)
    world.seat(3, game="burn", rules=rules, pace_ms=0, max_moves=150)
    world.run(30)
    assert sum(len(counts) > 1 for counts in move_counts.values()) >= 3
    assert {public: found for public, found in lengths.items() if len(found) > 1} == {}
