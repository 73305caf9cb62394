"""Inviting browsers to the table: the action, and what to tell their owners."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.evening.evening import Evening
from p2pcards.client.interaction.actions import Action, ActionQuestion
from p2pcards.client.naming import sentences
from p2pcards.peer.commands import ServeBrowsers, Submit
from p2pcards.peer.serving import PAGE_CAN_BE_CHANGED
from p2pcards.table.core import commands
from p2pcards.table.core.events import Invitation

INVITE = Words("invite phones")
NO_INTERNET = Words(
    "A phone must be on this Wi-Fi. If the page does not load, switch off its mobile data and "
    "any VPN."
)

_ALLOW = ActionQuestion(
    sentences(PAGE_CAN_BE_CHANGED, Words("Let browsers in at this locked table?")),
    (Words("lets them in"), Words("keeps them out")),
)
_STOP = ActionQuestion(
    Words("Stop serving browsers? Those who play through this machine lose their seats."),
    (Words("stops"), Words("serves on")),
)


def address_of(invitation: Invitation) -> str:
    """Short enough to type."""
    return f"http://{invitation.host}:{invitation.port}"


def way_in_for_phones(invitation: Invitation) -> Words:
    address = address_of(invitation)
    if invitation.pin:
        words = Words("Scan this, or open {address} and give the PIN {pin}.")
        return words.filled(address=address, pin=invitation.pin)
    return Words("Scan this, or open {address}", address=address)


def tell_invitation(invitation: Invitation | None) -> Words:
    """Where no QR code can be drawn."""
    if invitation is None:
        return Words("This machine no longer serves browsers.")
    pin = Words("The PIN is {pin}.", pin=invitation.pin) if invitation.pin else None
    address = address_of(invitation)
    return sentences(Words("Phones can open {address} to join.", address=address), pin, NO_INTERNET)


def serving_actions(evening: Evening, submit: Submit) -> Iterator[Action]:
    """To start serving, between games, or to stop."""
    shown, here = evening.lobby, evening.listening
    if evening.invitation:
        label = Words("stop serving browsers")
        yield Action("stop_serving", label, lambda _: submit(ServeBrowsers(False)), "", _STOP)
    elif shown and here and not evening.playing:
        needs_allowing = here.is_locked and not shown.lobby.options.browsers

        def serve(_: str) -> None:
            if needs_allowing:
                submit(commands.SetOption("browsers", True))
            submit(ServeBrowsers(True))

        refusal = None
        if needs_allowing and shown.you != shown.opener:
            refusal = Words("This table is locked, so whoever runs it must invite phones first.")
        yield Action("serve", INVITE, serve, "", _ALLOW if needs_allowing else None, refusal)
