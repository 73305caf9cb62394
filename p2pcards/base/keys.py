"""A peer is its key: signing with it, and opening what was sealed for it."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

SECRET_BYTES = 32
_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_128_GCM)


def digest(purpose: str, *parts: bytes) -> bytes:
    """Hash the parts for one purpose only, so that no two lists of parts look alike."""
    framed = (len(part).to_bytes(4) + part for part in (f"p2pcards {purpose}".encode(), *parts))
    return sha256(b"".join(framed)).digest()


class Identity:
    def __init__(self, secret: bytes) -> None:
        self._signing = Ed25519PrivateKey.from_private_bytes(digest("signing key", secret))
        self._opening = X25519PrivateKey.from_private_bytes(digest("box key", secret))
        self.key = self._signing.public_key().public_bytes_raw()
        self.box = self._opening.public_key().public_bytes_raw()

    def sign(self, statement: bytes) -> bytes:
        """Sign a `digest`, whose purpose keeps the signature from meaning anything else."""
        return self._signing.sign(statement)

    def unseal(self, sealed: bytes, context: bytes) -> bytes | None:
        try:
            return _SUITE.decrypt(sealed, self._opening, info=context)
        except (InvalidTag, ValueError):
            return None


def signed_by(key: bytes, statement: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, statement)
    except (InvalidSignature, ValueError):
        return False
    return True


def seal_for(box: bytes, secret: bytes, context: bytes) -> bytes:
    """Encrypt for one peer. A peer that gave a useless box key gets nothing."""
    try:
        return _SUITE.encrypt(secret, X25519PublicKey.from_public_bytes(box), info=context)
    except ValueError:
        return b""
