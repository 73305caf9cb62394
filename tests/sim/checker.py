"""Watches everything that is sent, stored and shown, and checks each promise that a table makes."""

from collections import defaultdict

from p2pcards.games.race_notes import jumps_in, races_in
from p2pcards.table.core import events
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.raft.log import folded, majority
from p2pcards_protocol.frames import pack, unpack
from p2pcards_protocol.log import Append, Dealt, GiveShare, Moved, Vote, Voters
from p2pcards_protocol.play import Poll, Refuse, Show
from p2pcards_protocol.shuffle import Reveal

TO_ASK_S = 2.0
"""Time enough to link, to ask for a record and to get it, on the slowest links here."""


class Broken(AssertionError):
    """A promise was not kept."""


def demand(is_kept, promise):
    if not is_kept:
        raise Broken(promise)


def count_face_down(view):
    blinds = (hand["blind"] for hand in view.get("hands", ()))
    return sum(map(len, [view.get("stock", ()), *view.get("stacks", ()), *blinds]))


def _check_jumps(record):
    game, out_of_turn = record.start(), set()
    for seq, move in enumerate(record.moves, 1):
        if move.player is not None and move.player not in game.waiting_for():
            out_of_turn.add(seq)
        game.apply(move)
    demand(set(jumps_in(record)) == out_of_turn, "each jump has its time, and no other move has")
    demand(not list(races_in(record)), "a jump is never a tap")


class Facts:
    """What is known of one game."""

    def __init__(self):
        self.hosts = {}  # by term
        self.votes = {}  # by voter and term
        self.moves = []
        self.copies = defaultdict(set)  # the keys that have synced each entry, by index and term
        self.face_down = {}  # how many cards are, by the host that sent a view and its seq
        self.seeds = {}
        self.seeds_out_at = None  # how many moves had been shown when a guest could first read one
        self.reckless_taps = set()
        self.answered_when_due = set()  # the seq of each turn in which a due player pressed
        self.jumps = set()  # the seq of each move that was shown as one
        self.record = None
        self.recorded_at = None
        self.was_forsaken = False
        self.may_fork = False  # the only voter of two has lost pages, so its moves may be lost


class Checker:
    def __init__(self):
        self.games = defaultdict(Facts)
        self._next_seq = {}
        self._playing = {}
        self._last_vote = {}
        self._told = {}  # the moves that each running process was told of its game
        self.healed_at = float("inf")
        self.quit = set()  # the names of those who ever left, or gave a game up
        self.evenings = {}  # the one that each game was dealt in

    def lost_pages(self, machine):
        if (journal := folded(machine.journal)) and len(SignedGame(journal.charter).electors) == 2:
            self.games[SignedGame(journal.charter).id].may_fork = True
            self._last_vote.pop(journal.incarnation, None)

    def started(self, machine):
        if (journal := folded(machine.journal)) and not machine.is_journal_cut:
            term = self._last_vote.get(journal.incarnation, 0)
            demand(journal.term >= term, "a vote is saved before it is sent")

    def pressed(self, machine, turn, move):
        if machine.match and move["do"] == "tap" and not turn.contested:
            self.games[machine.match.id].reckless_taps.add((turn.seat, turn.seq))
        if machine.match and turn.due:
            self.games[machine.match.id].answered_when_due.add(turn.seq)

    def sent(self, sender, receiver, message, data):
        is_of_browser = isinstance(message, Append | Vote) and sender.via
        demand(not is_of_browser, "a browser's seat never hosts or votes")
        if (facts := self.games.get(getattr(message, "game", None))) and facts.may_fork:
            return
        if isinstance(message, Append):
            host = self.games[message.game].hosts.setdefault(message.term, sender)
            demand(host is sender, "one host a term")
        elif isinstance(message, Vote) and message.ballot and not message.pre_vote:
            voter, votes = message.ballot.voter, self.games[message.game].votes
            demand(votes.setdefault((voter, message.term), receiver) is receiver, "one vote a term")
            self._last_vote[voter.incarnation] = message.term
        elif isinstance(message, Reveal):
            self.games[message.game].seeds[sender] = message.seed
            return
        elif isinstance(message, Show):
            seat = receiver.match and receiver.match.signed.seat_of.get(receiver.key)
            is_same_game = receiver.match and receiver.match.id == message.game
            demand(not is_same_game or message.seat == seat, "a guest is sent only its own view")
            self._check_early_view(sender, message)
        elif isinstance(message, Poll | Refuse):
            self._check_jump_is_secret(sender, receiver, message)
        elif isinstance(message, GiveShare):
            is_host = receiver in self.games[message.game].hosts.values()
            demand(is_host, "only a host is given shares")
        if game := getattr(message, "game", None):
            self._look_for_seeds(game, receiver, data)

    def _check_jump_is_secret(self, host, receiver, message):
        signed, facts = host.match.signed, self.games[message.game]
        if isinstance(message, Refuse):
            is_own = signed.seat_of.get(receiver.key) == message.seat
            demand(is_own, "a move that loses is told only to its maker")
        elif signed.rules.get("jump_in"):
            demand(message.seq in facts.answered_when_due, "a jump sets off no poll")

    def _check_early_view(self, host, show):
        facts = self.games[show.game]
        count = facts.face_down[host, show.seq] = count_face_down(unpack(show.public)["view"])
        if show.seq > len(facts.moves):
            before = facts.face_down.get((host, show.seq - 1), count)
            demand(count == before, "a move that may yet be lost turns up no card")

    def left(self, machine):
        if machine.match and machine.match.is_last_out:
            self.games[machine.match.id].was_forsaken = True

    def stored(self, machine, page):
        demand(not machine.via, "a browser's seat keeps no journal")
        if machine.match and getattr(page, "entries", None):
            self._look_for_seeds(machine.match.id, machine, pack(page.entries))
            for index, entry in enumerate(page.entries, getattr(page, "after", 0) + 1):
                self.games[machine.match.id].copies[index, entry.term].add(machine.key)
                if isinstance(entry, Dealt | Voters) and majority(len(entry.shares)) == 1:
                    self._check_lone_share(machine, entry.shares[0])

    def _check_lone_share(self, machine, share):
        match = machine.match
        hosts = {host.key for host in self.games[match.id].hosts.values()}
        is_host = machine.key in {match.signed.terms.host, match.election.host, *hosts}
        can_open = machine.identity.unseal(share.sealed, match.signed.digest)
        demand(is_host or not can_open, "no guest holds enough shares")

    def _look_for_seeds(self, game, reader, data):
        facts = self.games[game]
        others = (seed for owner, seed in facts.seeds.items() if owner is not reader)
        if facts.seeds_out_at is None and any(seed in data for seed in others):
            facts.seeds_out_at = len(facts.moves)

    def shown(self, machine, event):
        if isinstance(event, events.GameStarted):
            self._playing[machine], self._next_seq[machine] = event.id, 1
            self._told[machine] = []
            if machine.match:
                self.evenings[machine.match.id] = machine.match.signed.charter.lobby.evening
        elif isinstance(event, events.MoveMade):
            self._see_move(machine, event)
        elif isinstance(event, events.TurnShown):
            demand(event.seq < self._next_seq[machine], "no view is shown before its move")
        elif isinstance(event, events.GameEnded):
            self._see_end(machine, event)
        elif isinstance(event, events.GameCalledOff):
            self._see_no_result(machine, event)

    def _see_move(self, machine, event):
        facts = self.games[self._playing[machine]]
        demand(event.seq == self._next_seq[machine], "moves are told once, and in order")
        self._next_seq[machine] += 1
        self._told[machine].append(event.move)
        if facts.may_fork:
            facts.moves = self._told[machine].copy()
        if event.jump_ms is not None:
            facts.jumps.add(event.seq)
        if event.seq > len(facts.moves):
            facts.moves.append(event.move)
            if machine.match and not machine.match.signed.saved:
                self._check_entry(facts, machine.match.log, event.seq)
        demand(facts.moves[event.seq - 1] == event.move, "no shown move is changed")

    def _check_entry(self, facts, log, seq):
        logged = [pair for pair in enumerate(log.entries, 1) if isinstance(pair[1], Moved)]
        *before, (index, moved) = logged[:seq]
        copies = facts.copies[index, moved.term]
        councils = (log.voters_at(at)[1] for at in range(index, log.last + 1))
        demand(
            any(2 * len(copies & {v.key for v in voters}) > len(voters) for voters in councils),
            "a move is shown only once a majority has synced it",
        )
        player, do = moved.move.get("player"), moved.move["do"]
        ids = {(entry.move.get("player"), entry.answers) for _, entry in before}
        demand((player, moved.answers) not in ids, "each move is applied once")
        if do == "tap" and not moved.verdict:
            demand((player, moved.answers) in facts.reckless_taps, "a fair tap is never a foul")

    def _see_end(self, machine, event):
        facts = self.games[event.id]
        demand(event.mismatch is None, f"what is shown is the game: {event.mismatch}")
        moves = [move.to_json() for move in event.record.moves]
        demand(moves == self._told[machine], "the record is the game that this peer was told")
        if event.record.rules.get("jump_in"):
            _check_jumps(event.record)
        facts.record = facts.record or event.record
        facts.recorded_at = facts.recorded_at or machine.world.now
        if not facts.may_fork:
            demand(moves == facts.moves, "no shown move is lost")
            demand(event.record == facts.record, "all records are equal")
            demand(facts.seeds_out_at in (None, len(moves)), "no seed is out before the end")

    def _see_no_result(self, machine, event):
        facts, a_while_ago = self.games[machine.game_id], machine.world.now - TO_ASK_S
        is_settled = max(self.healed_at, facts.recorded_at or 0) < a_while_ago
        if is_settled and not facts.may_fork and "seat in another game" not in str(event.why):
            running = (m for m in machine.world.machines if m.table and m.started_at < a_while_ago)
            demand(
                not any(machine.game_id in other.kept for other in running),
                "a peer gets its game's result if any running peer has it",
            )
