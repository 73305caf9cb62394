"""The golden vectors of SPEC.md: against our code, and against a plain reading of its words."""

import json
import re
from base64 import b64decode
from functools import reduce
from hashlib import sha256
from itertools import count
from operator import xor
from pathlib import Path
from typing import get_args

import msgpack
import msgspec
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from p2pcards.base.keys import Identity
from p2pcards.games.cards import card_texts
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import Opened
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.raft import host_proof
from p2pcards.table.raft.log import GameLog
from p2pcards.table.referee.sealed_deal import ShareBox, own_share
from p2pcards_protocol.frames import frame, pack
from p2pcards_protocol.log import AnyEntry, Entries
from p2pcards_protocol.messages import MESSAGES, TableMessage

FOLDER = Path(__file__).parents[2] / "protocol"


def read_vectors(name):
    return json.loads(
        (FOLDER / "vectors" / name).read_bytes(),
        object_hook=lambda value: bytes.fromhex(value["hex"]) if "hex" in value else value,
    )


VECTORS = read_vectors("table.json")
FRAMES = {each["message"]["type"]: bytes.fromhex(each["frame"]) for each in VECTORS["messages"]}
TERMS = json.loads(VECTORS["terms"])
GAME, T, SEEDS = b64decode(TERMS["id"]), VECTORS["terms_digest"], VECTORS["seeds"]


def digest(purpose, *parts):
    parts = f"p2pcards {purpose}".encode(), *parts
    return sha256(b"".join(len(part).to_bytes(4) + part for part in parts)).digest()


def entries_of(plain):
    return msgspec.convert(plain, Entries, builtin_types=(bytes,))


def test_every_message_has_a_vector_that_reads_and_writes_the_same():
    assert set(FRAMES) == {kind.__struct_config__.tag for kind in get_args(TableMessage)}
    for vector in VECTORS["messages"]:
        data = bytes.fromhex(vector["frame"])
        assert msgpack.unpackb(data[4:]) == vector["message"]
        # MessagePack lets a map's length be written in several ways, so compare the shortest.
        written = msgpack.unpackb(frame(MESSAGES.read(data[4:]))[4:])
        assert msgpack.packb(written) == msgpack.packb(vector["message"])


def test_every_entry_has_a_vector_that_reads_and_writes_the_same():
    entries = entries_of(VECTORS["entries"])
    assert set(map(type, entries)) == set(get_args(AnyEntry))
    assert msgpack.unpackb(pack(entries)) == VECTORS["entries"]


def test_the_specification_names_every_type_with_all_its_keys():
    rows = (FOLDER / "SPEC.md").read_text(encoding="utf-8").splitlines()
    for kind in (*get_args(TableMessage), *get_args(AnyEntry)):
        tag = kind.__struct_config__.tag
        named = {
            word for row in rows if f"| `{tag}` |" in row for word in re.findall(r"`(\w+)", row)
        }
        assert named >= {tag, *kind.__struct_encode_fields__} - {"game", "term"}


def test_our_code_deals_the_deck_opens_the_seal_and_accepts_the_mandate():
    charter = MESSAGES.read(FRAMES["charter"][4:])
    signed, identities = SignedGame(charter), [Identity(each) for each in VECTORS["secrets"]]
    assert " ".join(card_texts(signed.deck(SEEDS))) == VECTORS["deck"]
    opened = Opened(charter, bytes(16), entries=entries_of(VECTORS["entries"][:1]))
    log = GameLog(Context(identities[0], bytes, 0.0), signed, opened)
    box = ShareBox(log)
    first, second = (box.add(each.key, own_share(each, log, 1)) for each in identities[1:])
    assert (first, list(second.seeds)) == (None, SEEDS)
    chain = entries_of(VECTORS["mandate"])
    assert host_proof.proves(chain, log, chain[0].host, chain[0].term)


def test_the_shuffle_is_as_the_specification_words_it():
    assert digest("terms", VECTORS["terms"].encode()) == T
    for machine, seed, signature in zip(
        TERMS["machines"], SEEDS, VECTORS["signatures"], strict=True
    ):
        key = b64decode(machine["key"])
        assert b64decode(machine["commitment"]) == digest("seed", GAME, key, seed)
        Ed25519PublicKey.from_public_bytes(key).verify(signature, T)
    blocks = (digest("stream", digest("shuffle", T, *SEEDS), n.to_bytes(4)) for n in count())
    words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 32, 4))
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "SHDC"]
    for i in range(51, 0, -1):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    assert " ".join(deck) == VECTORS["deck"]


def test_the_sealed_deal_is_as_the_specification_words_it():
    def times(a, b):
        product = reduce(xor, (a << bit for bit in range(2) if b >> bit & 1))
        return product ^ (1 << 128 | 0b10000111) if product >> 128 else product

    dealt, key = VECTORS["entries"][0], VECTORS["deal_key"]
    assert AESGCM(key).decrypt(bytes(12), dealt["sealed"], T) == b"".join(SEEDS)
    suite = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_128_GCM)
    rises = []
    for secret, share in zip(VECTORS["secrets"], dealt["shares"], strict=True):
        box = X25519PrivateKey.from_private_bytes(digest("box key", secret))
        part = suite.decrypt(share["sealed"], box, info=T)
        assert digest("share", T, part) == share["digest"]
        rises.append(int.from_bytes(part) ^ int.from_bytes(key))
    assert rises == [times(rises[0], n) for n in (1, 2, 3)]  # two of three: a straight line


def test_the_mandate_is_as_the_specification_words_it():
    elected, removal = VECTORS["mandate"][:2]
    term = elected["term"].to_bytes(8)
    for ballot in elected["ballots"]:
        text = digest("ballot", GAME, term, elected["host"], ballot["voter"]["life"])
        Ed25519PublicKey.from_public_bytes(ballot["voter"]["key"]).verify(ballot["signature"], text)
    voters = [b64decode(each["key"]) + b64decode(each["life"]) for each in TERMS["machines"]]
    voters.remove(removal["voter"]["key"] + removal["voter"]["life"])
    text = digest("voters", GAME, term, *voters)
    Ed25519PublicKey.from_public_bytes(elected["host"]).verify(removal["signature"], text)
    assert (len(elected["ballots"]), removal["joins"]) == (2, False)
