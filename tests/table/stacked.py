"""A table with a stacked deck, and hands that a test moves itself."""

from p2pcards.games.cards import fresh_deck, parse_cards
from p2pcards.games.records import Record
from p2pcards.table.core import events
from p2pcards.table.core.options import pack_saved
from tests.sim.hands import Idle
from tests.sim.world import World

NAMES = ("Ann", "Bo", "Cy")


def deck_with(top, decks=1):
    cards, rest = parse_cards(top.split()), list(fresh_deck(decks))
    for card in cards:
        rest.remove(card)
    return (*cards, *rest)


def egyptian(top, names=NAMES):
    """`top` is the cards in the order dealt: Ann's first, then Bo's, then Cy's."""
    return Record("egyptian", names, {"decks": 1}, deck_with(top))


class Stacked:
    """Ann hosts. `deal` is a record to play on from, or the top of a deck for Egyptian World."""

    def __init__(self, deal, seed=0, role="person", link=None, **options):
        record = deal if isinstance(deal, Record) else egyptian(deal)
        options |= {"game": record.game, "saved": pack_saved(record)}
        self.world = world = World(seed)
        self.ann = world.add("Ann", role, hands=Idle(), **options)
        self.bo, self.cy, *_ = [world.add(name, role, hands=Idle()) for name in record.players[1:]]
        if link:
            world.network.set_link(self.ann, self.bo, *link)
        for machine in world.machines:
            machine.start()
            world.run(0.5)
        world.until(lambda: all(machine.hands.turn for machine in world.machines))
        world.run(2)

    def press(self, machine, do, **more):
        turn = machine.hands.turn
        machine.hands.press(turn, {"player": turn.seat, "do": do, **more})

    def on_card(self, machine, seq, after_s, do="tap", **more):
        """Have the player press that long after seeing the view that follows move `seq`."""
        see = machine.hands.see

        def watch(event):
            see(event)
            if isinstance(event, events.TurnShown) and event.seq == seq and not event.bot:
                machine.hands.see = see
                machine.later(after_s, lambda: self.press(machine, do, **more))

        machine.hands.see = watch

    def flip(self, *machines):
        """Each in turn, until the last one's card shows on the host."""
        for machine in machines:
            self.world.until(lambda machine=machine: machine.hands.turn.due)
            seq = machine.hands.turn.seq
            self.press(machine, "flip")
            self.world.until(lambda seq=seq: self.ann.hands.turn.seq > seq, step_s=0.001)

    def moves(self):
        return [(NAMES[m.move["player"]], m.move["do"]) for m in self.cy.seen(events.MoveMade)]

    def verdict(self):
        taps = self.cy.seen(events.RaceJudged)[-1].taps
        return [(NAMES[tap.player], round(tap.ms)) for tap in taps]
