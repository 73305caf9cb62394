"""Encrypts the link between a page and its laptop. page/connection/encryption.js is its twin.

A page that came by plain HTTP gets no cryptography from its browser, so it carries X25519 and
ChaCha20-Poly1305 itself, and both ends use nothing else:

1. Each end makes a new X25519 key pair, and sends the public half in the clear.
2. ChaCha20 stretches their shared secret into one key for each direction.
3. Each message is padded with spaces, encrypted, and sent behind its number, which is its nonce.

This keeps everything from somebody who listens, even another guest. Nothing proves who the other
end is: whoever could pose as the laptop could as well rewrite the page on its way.
"""

import struct
from contextlib import suppress
from typing import Literal

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

KEY_BYTES = 32
_NONCE = struct.Struct("<4xQ")


class Unreadable(Exception):
    """The bytes are not a key, or were not encrypted by the other end."""


class Cipher:
    """One end's keys for one connection."""

    def __init__(self, own: X25519PrivateKey, other: bytes, end: Literal["page", "laptop"]) -> None:
        """Agree on keys with the other end. Raise Unreadable if `other` is no public key."""
        try:
            shared = own.exchange(X25519PublicKey.from_public_bytes(other))
        except ValueError:
            raise Unreadable from None
        keys = ChaCha20Poly1305(shared).encrypt(_NONCE.pack(0), bytes(2 * KEY_BYTES), None)
        up, down = (ChaCha20Poly1305(keys[at : at + KEY_BYTES]) for at in (0, KEY_BYTES))
        self._outgoing, self._incoming = (up, down) if end == "page" else (down, up)
        self._sent = self._received = 0

    def encrypt(self, json: bytes, size: int) -> bytes:
        """Encrypt JSON that is padded to `size` bytes, or to a multiple if it is longer."""
        self._sent += 1
        nonce = _NONCE.pack(self._sent)
        return nonce + self._outgoing.encrypt(nonce, json.ljust(round_up(len(json), size)), None)

    def decrypt(self, message: bytes) -> bytes | None:
        """Return the JSON, or None if the message is a replay or a later one has overtaken it.

        Raises Unreadable.
        """
        nonce, encrypted = message[: _NONCE.size], message[_NONCE.size :]
        with suppress(InvalidTag, struct.error):
            (number,) = _NONCE.unpack(nonce)
            json = self._incoming.decrypt(nonce, encrypted, None)
            if number <= self._received:
                return None
            self._received = number
            return json
        raise Unreadable


def round_up(length: int, step: int) -> int:
    return length + -length % step
