"""Make-believe bots, which have no screen and submit their moves straight to the table."""

from p2pcards.table.core import commands
from p2pcards.table.core.events import MoveRefused, PollAsked, Resumed, TurnShown


class Hands:
    """Plays any legal move. It taps on a pattern, and with `fouls` now and then on none."""

    def __init__(self, think_s=(0.02, 0.3), fouls=0.0):
        self.think_s = think_s
        self.fouls = fouls

    def sit(self, machine):
        self.machine = machine
        self.turn = None  # what is on this machine's own screen
        self._answered = {}

    def wish(self, action_id):
        """Leave, if that is the wish. A bot can be asked for nothing else."""
        if action_id == "leave":
            self.machine.submit(commands.LeaveTable())

    def hear(self, event):
        if isinstance(event, TurnShown | MoveRefused | Resumed | PollAsked):
            self.see(event)

    def see(self, event):
        if isinstance(event, PollAsked):  # a page answers for itself
            self.machine.later(
                event.best_s, self.machine.submit, commands.AnswerPoll(event.seq, event.best_s)
            )
            return
        if not isinstance(event, TurnShown):
            if self.turn and self.turn.due:  # a person whose move did not count moves again
                self._consider(self.turn)
            return
        self.machine.later(0, self.machine.submit, commands.Drawn(event, self.machine.clock))
        if not event.bot:
            self.turn = event
        asked = self.machine.match and self.machine.match.id, event.seq
        if not event.bot or self._answered.get(event.seat) != asked:
            self._consider(event)
        if event.bot:
            self._answered[event.seat] = asked  # a bot is asked only once

    def _consider(self, turn):
        if turn.legal and (choice := self.choose(turn)):
            self.machine.later(choice[0], self._press, self.machine.match, turn, choice[1])

    def choose(self, turn):
        """How long to take and what to do, or None."""
        rng = self.machine.world.rng
        taps = [move for move in turn.legal if move["do"] == "tap"]
        others = [move for move in turn.legal if move["do"] != "tap"]
        if taps and rng.random() < (0.8 if turn.contested else self.fouls):
            if others:  # in case the tap does not count
                self.machine.later(1.0, self._press, self.machine.match, turn, others[0])
            return rng.uniform(*self.think_s), taps[0]
        return (rng.uniform(*self.think_s), rng.choice(others)) if others else None

    def _press(self, match, turn, move):
        if match is self.machine.match:
            self.press(turn, move)

    def press(self, turn, move):
        machine = self.machine
        machine.world.checker.pressed(machine, turn, move)
        machine.submit(commands.MakeMove(turn, move, machine.clock))


class Idle(Hands):
    """Leaves this machine's own seat to the test. Built-in bots still play."""

    def choose(self, turn):
        return super().choose(turn) if turn.bot else None
