"""The least that can sit at a table: one game, from protocol/SPEC.md, with none of our code.

p2pcards play --port 47620
python examples/smallest_guest.py 127.0.0.1:47620 party

It makes its first legal move whenever it is due. It is for an unlocked table of two machines, where
the host alone keeps the log. So it stores nothing and never votes. Nor does it check the deal.
"""

import base64
import hashlib
import json
import os
import socket
import ssl
import sys

import msgpack
from cryptography.hazmat.primitives.asymmetric import ed25519, x25519

signer = ed25519.Ed25519PrivateKey.generate()
KEY = signer.public_key().public_bytes_raw()
BOX = x25519.X25519PrivateKey.generate().public_key().public_bytes_raw()
ME = {"name": "Guest", "key": KEY, "role": "bot", "ready": True}


def digest(purpose, *parts):
    parts = f"p2pcards {purpose}".encode(), *parts
    return hashlib.sha256(b"".join(len(part).to_bytes(4) + part for part in parts)).digest()


class Link:
    def __init__(self, address):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # `proof` checks it
        self.tls = context.wrap_socket(socket.create_connection(address.split(":"), timeout=10))
        self.tls.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.input = self.tls.makefile("rb")

    def send(self, kind, **keys):
        body = msgpack.packb({"type": kind, **keys})
        self.tls.sendall(len(body).to_bytes(4) + body)
        return body

    def receive(self):
        """The next message, and its bytes."""
        body = self.input.read(int.from_bytes(self.input.read(4)))
        if not body:
            sys.exit("The peer closed the link. Check the table's name, and that it has no code.")
        return msgpack.unpackb(body), body


def shake_hands(link, table):
    """Returns the other peer's key."""
    who = {"key": KEY, "nonce": os.urandom(16), "port": 1, "addresses": [], "advertised": False}
    where = {"table": table, "locked": False, "game": "burn", "phase": "lobby", "players": 1}
    ours = link.send("hello", version=3, oldest=3, release="0", age_ms=0, links=0, **who, **where)
    hello, theirs = link.receive()
    transcript = digest("link", link.tls.getpeercert(binary_form=True), ours, theirs)
    proof, _ = link.receive()
    their_key = ed25519.Ed25519PublicKey.from_public_bytes(hello["key"])
    their_key.verify(proof["signature"], digest("listener", transcript))
    link.send("proof", signature=signer.sign(digest("dialler", transcript)))
    if hello["key"] > KEY:
        link.send("accept")
    elif link.receive()[0]["type"] != "accept":
        sys.exit("The peer declined the link. Try again.")
    link.send("contacts", peers=[])
    return hello["key"]


def play(link, host):
    """Returns the places. Anything that is not matched may be ignored."""
    link.send("presence", me=ME, host=host)
    held = 0
    while True:
        match message := link.receive()[0]:
            case {"type": "propose", "game": game}:
                seed, life = os.urandom(32), os.urandom(16)
                commitment = digest("seed", game, KEY, seed)
                machine = {"key": KEY, "box": BOX, "life": life, "commitment": commitment}
                link.send("commit", game=game, machine=machine)
            case {"type": "draft", "terms": terms}:
                promised = [each["commitment"] for each in json.loads(terms)["machines"]]
                if base64.b64encode(commitment).decode() in promised:
                    signature = signer.sign(digest("terms", terms.encode()))
                    link.send("sign", game=game, signature=signature)
            case {"type": "charter"}:
                link.send("presence", me=ME, host=host, game=game, life=life)
                link.send("reveal", game=game, seed=seed)
            case {"type": "append", "term": term, "after": after}:
                ok = after <= held
                held = after + len(message.get("entries", ())) if ok else held
                if not message.get("quiet"):
                    link.send("ack", game=game, term=term, life=life, ok=ok, held=held)
            case {"type": "show", "seat": seat, "seq": seq, "sent": now, "due": True}:
                stamps = {"drawn": now, "pressed": now}  # it never races, so it needs no clock
                link.send("play", game=game, seat=seat, seq=seq, move=message["legal"][0], **stamps)
            case {"type": "show"} if (view := msgpack.unpackb(message["public"])["view"])["over"]:
                return view["places"]
            case {"type": "poll", "seat": seat, "seq": seq, "best_s": best_s}:
                link.send("pass", game=game, seat=seat, seq=seq, elapsed_s=best_s)
            case {"type": "giveup"}:
                sys.exit("The game was called off.")
            case _:
                link.send("beat")  # the host is never silent for long, so nor is this


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Give the host's ADDRESS:PORT, and the table's name.")
    link = Link(sys.argv[1])
    print("Places:", play(link, shake_hands(link, sys.argv[2])))
    link.send("presence", me=ME, leaving=True)
