"""The golden vectors of LINKS.md. If one of these fails, released peers will not link."""

import json
import tomllib
from hashlib import sha256
from pathlib import Path

import msgpack
import pytest
import spake2

from p2pcards.base.keys import Identity
from p2pcards.net.link.handshake import CodeExchange, confirmation, statement, transcript
from p2pcards_protocol.discovery import Advert, advert_text
from p2pcards_protocol.frames import PeerErred, frame
from p2pcards_protocol.handshake import HANDSHAKE, RELEASE
from p2pcards_protocol.mesh import Contact
from p2pcards_protocol.messages import MESSAGES
from p2pcards_protocol.text import clean_table, plain_code, table_id
from tests.protocol.readers import txt_record

ROOT = Path(__file__).parents[2]
VECTORS = json.loads(
    (ROOT / "protocol" / "vectors" / "links.json").read_bytes(),
    object_hook=lambda value: bytes.fromhex(value["hex"]) if "hex" in value else value,
)
SHAKE = VECTORS["handshake"]
TRANSCRIPT = bytes.fromhex(SHAKE["transcript"])
each_side = pytest.mark.parametrize(("name", "dialled"), [("dialler", True), ("listener", False)])


@pytest.mark.parametrize(
    ("reader", "group"), [(HANDSHAKE, "handshake_messages"), (MESSAGES, "mesh_messages")]
)
def test_messages(reader, group):
    for vector in VECTORS[group]:
        data = bytes.fromhex(vector["frame"])
        assert msgpack.unpackb(data[4:]) == vector["message"]
        assert frame(reader.read(data[4:])) == data


@pytest.mark.parametrize("name", VECTORS["refused_bodies"])
def test_refused_bodies(name):
    with pytest.raises(PeerErred):
        MESSAGES.read(bytes.fromhex(VECTORS["refused_bodies"][name]))


def test_the_transcript_is_as_the_specification_words_it():
    texts = (SHAKE["certificate"], SHAKE["dialler"]["hello"], SHAKE["listener"]["hello"])
    parts = [bytes.fromhex(text) for text in texts]
    framed = b"".join(len(part).to_bytes(4) + part for part in (b"p2pcards link", *parts))
    assert transcript(*parts) == sha256(framed).digest() == TRANSCRIPT


@each_side
def test_proofs_of_keys(name, dialled):
    side = SHAKE[name]
    identity = Identity(bytes.fromhex(side["secret"]))
    assert identity.key.hex() == side["key"]
    assert statement(TRANSCRIPT, dialled).hex() == side["statement"]
    assert identity.sign(statement(TRANSCRIPT, dialled)).hex() == side["signature"]


@each_side
def test_proofs_of_the_code(name, dialled, monkeypatch):
    side, other = SHAKE[name], SHAKE["listener" if dialled else "dialler"]
    group = type(spake2.spake2.DefaultParams.group)
    monkeypatch.setattr(group, "random_scalar", lambda *_: int(side["spake_scalar"]))
    exchange = CodeExchange(plain_code(SHAKE["code"]), TRANSCRIPT, dialled)
    assert exchange.element.hex() == side["spake_element"]
    secret = exchange.secret(bytes.fromhex(other["spake_element"]))
    assert secret.hex() == SHAKE["spake_secret"]
    assert confirmation(secret, dialled).hex() == side["confirmation"]


def test_adverts():
    for vector in VECTORS["adverts"]:
        advert = Advert(vector["table"], Contact(bytes.fromhex(vector["key"]), (), 1))
        assert txt_record(advert_text(advert)).hex() == vector["txt"]


def test_names_and_codes():
    for name in VECTORS["table_names"]:
        assert (clean_table(name["typed"]), table_id(name["typed"])) == (name["clean"], name["id"])
    for code in VECTORS["codes"]:
        assert plain_code(code["typed"]).hex() == code["bytes"]


def test_peers_are_told_the_package_s_release():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["version"] == RELEASE
