"""Says why two peers did not link, in words for each of them."""

import errno
import socket
import ssl
import sys
from collections.abc import Iterable
from itertools import islice

from p2pcards.base import advice
from p2pcards.base.words import Words, advised
from p2pcards.net.addresses import Endpoint
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.open_files import OUT_OF_FILES
from p2pcards_protocol import limits
from p2pcards_protocol.frames import PeerErred

# The reasons for which a table turns a peer away, however often it asks.
REFUSALS = frozenset({"older", "newer", "locked", "open", "code", "full", "files", "twin"})
ABOUT_CODES = frozenset({"locked", "open", "code"})
_ADDRESSES_SHOWN = 3


def why_refused(refusal: NoLink, address: object) -> Words:
    """Explain a refusal to the peer that came to a table."""
    blanks = _blanks(refusal, address)
    sentences = {
        "table": advised(
            Words("The table at {address} is called {table}.", **blanks), advice.DROP_TABLE_NAME
        ),
        "older": Words(
            "Table {table} at {address} runs p2pcards {release}, which is too old for yours. "
            "Its players must upgrade.",
            **blanks,
        ),
        "newer": Words(
            "Table {table} at {address} runs p2pcards {release}, which is too new for yours. "
            "You must upgrade.",
            **blanks,
        ),
        "locked": advised(
            Words("Table {table} at {address} needs a code.", **blanks), advice.GIVE_CODE
        ),
        "open": advised(
            Words("Table {table} at {address} has no code.", **blanks), advice.DROP_CODE
        ),
        "code": advised(
            Words("That is the wrong code for table {table} at {address}.", **blanks),
            advice.GIVE_RIGHT_CODE,
        ),
        "full": advised(
            Words("Table {table} at {address} is full, with {most} machines.", **blanks),
            advice.OPEN_ANOTHER,
        ),
        "files": Words(
            "Cannot join table {table} at {address}: that machine or this one has too many "
            "files open. Raise its limit with `ulimit -n`, or wait until somebody leaves.",
            **blanks,
        ),
        "twin": advised(
            Words("The peer at {address} has your key, from a copy of your data folder.", **blanks),
            advice.GET_OWN_KEY,
        ),
        "self": advised(
            Words("{address} is this very program, and no table was there before it.", **blanks),
            advice.GIVE_THEIR_ADDRESS,
        ),
    }
    other = Words("Table {table} at {address} declined the link. Try again.", **blanks)
    return sentences.get(refusal.why, other)


def who_was_refused(refusal: NoLink, address: object) -> Words:
    """Explain one of the REFUSALS to the peer that was there first."""
    blanks = _blanks(refusal, address)
    sentences = {
        "older": Words(
            "Somebody at {address} cannot join with p2pcards {release}. They must upgrade.",
            **blanks,
        ),
        "newer": Words(
            "Somebody at {address} cannot join with p2pcards {release}. "
            "You must upgrade to play with them.",
            **blanks,
        ),
        "locked": Words("Somebody at {address} gave a code, but this table has none.", **blanks),
        "open": Words("Somebody at {address} tried to join without the code.", **blanks),
        "code": Words("Somebody at {address} tried to join with another code.", **blanks),
        "full": Words("Somebody at {address} cannot join: {most} machines fill a table.", **blanks),
        "files": Words(
            "Somebody at {address} cannot join: this machine or theirs has too many files open.",
            **blanks,
        ),
        "twin": Words("Somebody at {address} cannot join: they have a copy of your key.", **blanks),
    }
    return sentences[refusal.why]


def _blanks(refusal: NoLink, address: object) -> dict[str, object]:
    table, release = refusal.theirs.table, refusal.theirs.release
    return {"address": address, "table": table, "release": release, "most": limits.MAX_PEERS}


def why_unreached(error: Exception | None, address: object) -> Words:
    """Explain why a typed address gave no link. With no error, nothing came back in time."""
    if isinstance(error, NoLink):
        return why_refused(error, address)
    if isinstance(error, socket.gaierror):
        return Words(
            "Cannot find the machine {address}. Check its name, or give its numeric address.",
            address=address,
        )
    if isinstance(error, ConnectionRefusedError):
        return Words(
            "Nothing listens at {address}. "
            "Check that the table is open, and the address and port that its lobby shows.",
            address=address,
        )
    if isinstance(error, OSError) and error.errno == errno.ENETUNREACH:
        return Words(
            "This machine has no route to {address}. Join the same network as the table.",
            address=address,
        )
    if isinstance(error, OSError) and error.errno in OUT_OF_FILES:
        return Words(
            "Cannot connect to {address}: this machine has too many files open. "
            "Raise its limit with `ulimit -n`.",
            address=address,
        )
    if isinstance(error, PeerErred | ssl.SSLError | ConnectionError):
        return Words(
            "What answers at {address} is not a p2pcards table. "
            "Check the address and port that the lobby shows.",
            address=address,
        )
    silence = advised(
        Words(
            "No answer from {address}. Likely causes: a wrong address, a firewall, another "
            "network, or guest Wi-Fi that keeps machines apart.",
            address=address,
        ),
        advice.RUN_DOCTOR,
    )
    hint = system_hint()
    return Words("{first} {rest}", first=silence, rest=hint) if hint else silence


def system_hint() -> Words | None:
    """Name the likeliest way in which this kind of system keeps peers apart."""
    hints = {
        "darwin": Words(
            "On macOS, allow this terminal under System Settings, Privacy & Security, "
            "Local Network."
        ),
        "win32": Words(
            "On Windows, mark this network as private, and allow Python through the firewall."
        ),
    }
    return hints.get(sys.platform)


def advertised_out_of_reach(table: str, endpoints: Iterable[Endpoint]) -> Words:
    return advised(
        Words(
            "Table {table} is advertised at {addresses}, but cannot be reached. Likely "
            "causes: firewalls on both machines, a VPN, guest Wi-Fi that keeps machines "
            "apart, or its machine has just gone.",
            table=table,
            addresses=", ".join(map(str, islice(endpoints, _ADDRESSES_SHOWN))),
        ),
        advice.RUN_DOCTOR,
    )
