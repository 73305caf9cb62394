"""The ways in which mDNS fails on this machine, in words."""

from p2pcards.base import advice
from p2pcards.base.words import Words, advised


def cannot_look(error: Exception) -> Words:
    cause = Words("Cannot look for tables on this network ({why}).", why=_reason(error))
    return advised(cause, advice.CONNECT_BY_ADDRESS)


def cannot_be_found(error: Exception) -> Words:
    return Words(
        "This machine can find tables but cannot be found, since it cannot share UDP port 5353 "
        "({why}). Close the program that holds that port, or have the others {step}.",
        why=_reason(error),
        step=advice.USE_CONNECT,
    )


def cannot_send(interface: str, error: Exception) -> Words:
    return Words(
        "Multicast cannot be sent on {name}: {why}. Turn off any VPN, and allow this "
        "terminal to use the local network; or {step}.",
        name=interface,
        why=_reason(error),
        step=advice.USE_CONNECT,
    )


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or type(error).__name__
