"""How a lobby agrees on a game: each machine commits to a seed, then all sign one list of them."""

from contextlib import suppress

import msgspec

from p2pcards.base.keys import signed_by
from p2pcards.table.core.context import Context
from p2pcards.table.deal import shuffle
from p2pcards.table.deal.terms import (
    ID_BYTES,
    Agreement,
    BadProof,
    evening_id,
    first_voters,
    saved_digest,
)
from p2pcards.table.lobby.seating import machines_for, plan_for
from p2pcards_protocol.lobby import Lobby
from p2pcards_protocol.shuffle import Charter, Commit, Draft, Machine, Propose, Sign, Terms


def terms_for(game: bytes, lobby: Lobby, machines: tuple[Machine, ...]) -> Terms:
    """Make the terms that every machine signs for this lobby."""
    plan = plan_for(lobby)
    voters = first_voters(lobby.host, machines)
    saved = saved_digest(lobby.options.saved)
    evening = evening_id(lobby.evening) if lobby.evening else None
    return Terms(
        game, plan.game, plan.rules, plan.seats, machines, lobby.host, voters, saved, evening
    )


def _is_as_shown(machine: Machine, lobby: Lobby) -> bool:
    """Check that it is a browser's seat just if the lobby said so, and of the same machine."""
    return machine.via == _server_of(machine.key, lobby)


def _server_of(key: bytes, lobby: Lobby) -> bytes | None:
    return next((member.via for member in lobby.members if member.key == key), None)


class Proposal:
    """Collects each machine's commitment and signature, as the host, and sends the charter."""

    def __init__(self, ctx: Context, lobby: Lobby) -> None:
        self._ctx = ctx
        self._lobby = lobby
        self._game = ctx.entropy(ID_BYTES)
        self.began_at = ctx.now
        self.keys = machines_for(lobby, plan_for(lobby).seats)
        self._machines: dict[bytes, Machine] = {}
        self._signatures: dict[bytes, bytes] = {}
        self._draft: Agreement | None = None
        self._send_to_all(Propose(self._game))

    def receive(self, sender: bytes, message: Commit | Sign) -> None:
        if message.game != self._game or sender not in self.keys:
            return
        if isinstance(message, Commit):
            is_as_shown = message.machine.key == sender and _is_as_shown(
                message.machine, self._lobby
            )
            if self._draft is None and is_as_shown:
                self._machines[sender] = message.machine
                self._send_draft()
        elif self._draft and signed_by(sender, self._draft.digest, message.signature):
            self._signatures[sender] = message.signature
            if len(self._signatures) == len(self.keys):
                signatures = tuple(self._signatures[key] for key in self.keys)
                charter = Charter(self._draft.text, signatures, self._lobby)
                for member in self._lobby.members:  # those with no seat will watch
                    self._ctx.send(member.key, charter)

    def _send_draft(self) -> None:
        if len(self._machines) == len(self.keys):
            machines = tuple(self._machines[key] for key in self.keys)
            terms = terms_for(self._game, self._lobby, machines)
            with suppress(BadProof):  # a member lied about who serves it; the proposal will lapse
                self._draft = Agreement(msgspec.json.encode(terms).decode())
                self._send_to_all(Draft(self._draft.text))

    def _send_to_all(self, message: Propose | Draft) -> None:
        for key in self.keys:
            self._ctx.send(key, message)


class Signer:
    """Commits to a seed and signs, as each machine does. Its seed is for this one proposal."""

    def __init__(self, ctx: Context, lobby: Lobby, game: bytes, called_off: list[bytes]) -> None:
        self._ctx = ctx
        self.lobby = lobby
        self._game = game
        self.seed = ctx.entropy(shuffle.SEED_BYTES)
        self.signed: str | None = None
        self.machine = Machine(
            ctx.me,
            ctx.identity.box,
            incarnation=ctx.entropy(ID_BYTES),
            commitment=shuffle.commitment(game, ctx.me, self.seed),
            called_off=tuple(called_off[-16:]),
            via=_server_of(ctx.me, lobby),
        )

    def commit(self) -> None:
        """Bind this machine to its seed, without showing it."""
        self._ctx.send(self.lobby.host, Commit(self._game, self.machine))

    def consider(self, draft: Draft) -> None:
        """Sign one list only, and only for the game that the lobby showed."""
        try:
            agreement = Agreement(draft.terms)
        except BadProof:
            return
        terms = agreement.terms
        is_as_shown = terms == terms_for(self._game, self.lobby, terms.machines)
        is_as_shown &= all(_is_as_shown(machine, self.lobby) for machine in terms.machines)
        if self.signed is None and is_as_shown and self.machine in terms.machines:
            self.signed = draft.terms
            signature = self._ctx.identity.sign(agreement.digest)
            self._ctx.send(self.lobby.host, Sign(self._game, signature))
