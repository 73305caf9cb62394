"""Invites browsers to the table: the actions, and the page with the QR code."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.evening.evening import Evening
from p2pcards.client.interaction.pages import CLOSE, closing_first
from p2pcards.client.interaction.scene import (
    Action,
    Body,
    Input,
    Layer,
    Outcome,
    Page,
    Question,
    Scene,
    find_action,
)
from p2pcards.client.naming import listed, sentences
from p2pcards.peer.commands import InviteAt, ServeBrowsers
from p2pcards.peer.serving import PAGE_CAN_BE_CHANGED
from p2pcards.table.core import commands
from p2pcards.table.core.events import Invitation, OwnNetwork

INVITE = Words("invite phones")
NO_INTERNET = Words(
    "Use the Camera app or a browser, not WeChat or Control Centre. If the page does not load, "
    "join this Wi-Fi, and switch off mobile data and any VPN."
)

_ALLOW = Question(
    sentences(PAGE_CAN_BE_CHANGED, Words("Let browsers in at this locked table?")),
    (Words("lets them in"), Words("keeps them out")),
)
_STOP = Question(
    Words("Stop serving browsers? Those who play through this machine lose their seats."),
    (Words("stops"), Words("serves on")),
)


class InvitationBody(Body, tag="invitation", frozen=True):
    url: str
    """For the QR code."""
    address: str
    """Short enough to type."""
    pin: Words | None
    advice: Words
    lobby: Sequence[Words] = ()
    """What the table waits for, and who has come."""


class InvitationPage(Layer):
    """It may have come up by itself, so a key that it does not need goes to the lobby."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    def cover(self, below: Scene, now: float) -> Scene | None:
        evening = self._evening
        if evening.invitation is None:
            return None
        content, passed_on = describe_invitation(evening.invitation), []
        if (shown := evening.lobby) and not evening.playing:
            here = Words("Here: {names}.", names=listed(one.name for one in shown.lobby.members))
            content = replace(content, lobby=[shown.waiting, here])
            passed_on = [
                replace(closing_first(one), key_name=one.key_name if one.id == "ready" else None)
                for one in below.on_offer
                if one.keys and one.id != "invitation"
            ]
        actions = [replace(CLOSE, keys=("w", *CLOSE.keys)), *passed_on]
        if switch := find_action(below.actions, "next_network"):
            content = replace(content, lobby=[_on_network(evening.invitation), *content.lobby])
            others = [
                replace(one, keys=tuple(key for key in one.keys if key != "tab")) for one in actions
            ]
            actions = [replace(switch, keys=("tab",), key_name="Tab"), *others]
        return replace(below, page=Page("invitation", INVITE, content, actions), dialog=None)


def describe_invitation(invitation: Invitation) -> InvitationBody:
    pin = Words("The PIN is {pin}.", pin=invitation.pin) if invitation.pin else None
    address = f"http://{invitation.host}:{invitation.port}"
    return InvitationBody(invitation.url, address, pin, NO_INTERNET)


def tell_invitation(invitation: Invitation | None) -> Words:
    """Put the invitation in words, for where no QR code can be drawn."""
    if invitation is None:
        return Words("This machine no longer serves browsers.")
    way_in = describe_invitation(invitation)
    opening = Words("Phones can open {address} to join.", address=way_in.address)
    if (other := _next_network(invitation)) is None:
        return sentences(opening, way_in.pin, way_in.advice)
    switching = Words("Type network to use {name} instead.", name=other.name)
    return sentences(opening, way_in.pin, _on_network(invitation), switching, way_in.advice)


def _on_network(invitation: Invitation) -> Words:
    names = {each.address: each.name for each in invitation.networks}
    name = names[invitation.host]
    return Words("This laptop has several networks. This address is on {name}.", name=name)


def _next_network(invitation: Invitation) -> OwnNetwork | None:
    """Find the network after the invitation's, if this laptop is on several."""
    addresses = [each.address for each in invitation.networks]
    if len(addresses) < 2:
        return None
    return invitation.networks[(addresses.index(invitation.host) + 1) % len(addresses)]


def invitation_actions(evening: Evening, way: Input) -> Iterator[Action]:
    """Offer to show the invitation; and on a laptop, to start serving between games, or to stop."""
    shown, here = evening.lobby, evening.listening
    if evening.invitation and not way.is_typed:
        yield Action("invitation", INVITE, lambda _: InvitationPage(evening), ("w",))
    if way is Input.TOUCH:
        return
    if evening.invitation:
        if other := _next_network(evening.invitation):
            label = Words("invite on {name}", name=other.name)
            yield Action("next_network", label, InviteAt(other.address))
        label = Words("stop serving browsers")
        yield Action("stop_serving", label, ServeBrowsers(False), question=_STOP)
    elif shown and here and not evening.playing:
        serving: Outcome = ServeBrowsers(True)
        question = refusal = None
        if here.is_locked and not shown.lobby.options.browsers:
            serving, question = [commands.SetOption("browsers", True), ServeBrowsers(True)], _ALLOW
            if shown.you != shown.opener:
                refusal = Words(
                    "This table is locked, so whoever runs it must invite phones first."
                )
        yield Action("serve", INVITE, serving, ("w",), "", question, refusal, key_name="w")
