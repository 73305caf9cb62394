"""Coverage-guided fuzzing of everything that reads bytes from outside. CI does not run it.

    pip install atheris
    python -m tests.protocol.fuzz -max_total_time=240

An input's first byte chooses the reader. One that fails is saved as crash-HASH; give that file
as the argument to run it again.
"""

import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import msgpack

with atheris.instrument_imports(include=["p2pcards", "p2pcards_protocol"]):
    from p2pcards.games.records import BadRecord, parse_record
    from tests.protocol import readers


def check_record(data):
    record = None
    with suppress(BadRecord):
        record = parse_record(data)
    if record:
        assert parse_record(record.text().encode()).moves == record.moves


CHECKS = [
    readers.check_frames,
    readers.check_message,
    readers.check_handshake,
    readers.check_advert,
    check_record,
]


def seeds():
    rng = random.Random(0)
    yield readers.check_frames, b"\0\0\0\1a\0\0\0\2bc"
    for reader, kind in readers.KINDS * 3:
        check = readers.check_message if reader is readers.MESSAGES else readers.check_handshake
        yield check, msgpack.packb(readers.example(kind, rng))
    yield readers.check_advert, readers.txt_record({"table": "牌 party", "key": "ab" * 32})
    for sample in (Path(__file__).parents[1] / "samples").rglob("*.jsonl"):
        yield check_record, b"".join(sample.read_bytes().splitlines(keepends=True)[:40])


def check_one(data):
    if data:
        CHECKS[data[0] % len(CHECKS)](data[1:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for number, (check, seed) in enumerate(seeds()):
            Path(corpus, str(number)).write_bytes(bytes([CHECKS.index(check)]) + seed)
        replaying = any(not argument.startswith("-") for argument in sys.argv[1:])
        atheris.Setup(sys.argv if replaying else [*sys.argv, corpus], check_one)
        atheris.Fuzz()
