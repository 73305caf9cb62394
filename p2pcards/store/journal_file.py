"""A journal on disk: a line with its format, then a checked frame for each sync, then zeros.

The zeros are written ahead. A sync then changes no file size, which makes it quicker, and a file
that does not end in them is known to have been cut.
"""

import os
import re
import sys
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from p2pcards.base.files import read_at_most, sync_to_drive, write_whole
from p2pcards.base.words import Problem, Words
from p2pcards.table.core.effects import JournalPage, Opened, Recovered

FORMAT = 1
MAX_BYTES = 256_000_000
_FIRST_LINE = b"p2pcards journal %d\n"
_HEAD_BYTES = 8  # a frame's length and checksum
_ROOM_BYTES = 64 * 1024
_BLOCK_BYTES = 4096  # the file's size is always a multiple of this
_decode = msgspec.msgpack.Decoder(list[JournalPage]).decode


class NewerJournal(Problem):
    """Only a later release can read this journal."""


def read_journal(path: Path) -> Recovered | None:
    """Read every whole page. Return None if there is no journal."""
    try:
        data = read_at_most(path, MAX_BYTES)
    except FileNotFoundError:
        return None
    except OSError:
        return Recovered((), cut=True)
    first_line = re.match(rb"p2pcards journal (\d{1,9})\n", data)
    if first_line and int(first_line[1]) > FORMAT:
        raise NewerJournal(
            Words(
                "The journal {path} is from a newer p2pcards. Upgrade, or delete that file.",
                path=path,
            )
        )
    pages: list[JournalPage] = []
    at = first_line.end() if first_line else len(data)
    while length := int.from_bytes(data[at : at + 4]):
        body = data[at + _HEAD_BYTES : at + _HEAD_BYTES + length]
        if data[at : at + _HEAD_BYTES] != _head(body):
            break
        try:
            pages += _decode(body)
        except msgspec.DecodeError:
            break
        at += _HEAD_BYTES + length
    rest = data[at:]
    is_cut = len(rest) < _HEAD_BYTES or bool(rest.strip(b"\0"))
    return Recovered(tuple(pages), is_cut, is_trimmed=not is_cut and len(data) % _BLOCK_BYTES > 0)


class JournalFile:
    """Its methods block. After an OSError, give `write` the same pages again, or those and more."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: int | None = None
        self._end = self._size = 0

    def write(self, pages: Sequence[JournalPage]) -> None:
        """Write the pages, and wait until they would outlast a power cut."""
        starts = [place for place, page in enumerate(pages) if isinstance(page, Opened)]
        body = msgspec.msgpack.encode(pages[starts[-1] :] if starts else pages)
        if starts:
            self._begin(_head(body) + body)
        else:
            self._append(_head(body) + body)

    def try_room(self) -> None:
        """Write as much as a new journal takes, beside it, and delete that again."""
        with tempfile.TemporaryFile(dir=self._path.parent) as trial:
            trial.write(bytes(_with_room(_ROOM_BYTES)))
            trial.flush()
            _sync(trial.fileno())

    def _begin(self, frame: bytes) -> None:
        self.close()
        data = _FIRST_LINE % FORMAT + frame
        size = _with_room(len(data))
        write_whole(self._path, data.ljust(size, b"\0"), private=True)
        _sync_folder(self._path.parent)
        self._file = os.open(self._path, os.O_WRONLY | getattr(os, "O_BINARY", 0))
        self._end, self._size = len(data), size

    def _append(self, frame: bytes) -> None:
        assert self._file is not None
        if self._end + len(frame) + _HEAD_BYTES > self._size:
            more = _with_room(len(frame))
            _write_at(self._file, self._size, bytes(more))
            _sync(self._file)  # a full disk must show here, while the journal is still whole
            self._size += more
        _write_at(self._file, self._end, frame)
        _sync(self._file)
        self._end += len(frame)

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
        self._file = None

    def delete(self) -> None:
        self.close()
        self._path.unlink(missing_ok=True)


def _with_room(length: int) -> int:
    return -(-(length + _ROOM_BYTES) // _BLOCK_BYTES) * _BLOCK_BYTES


def _head(body: bytes) -> bytes:
    return len(body).to_bytes(4) + zlib.crc32(body).to_bytes(4)


def _write_at(file: int, offset: int, data: bytes) -> None:
    os.lseek(file, offset, os.SEEK_SET)
    while data:
        data = data[os.write(file, data) :]


def _sync(file: int) -> None:
    if sys.platform == "linux":
        os.fdatasync(file)
    else:
        sync_to_drive(file)


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync_to_drive(handle)
        finally:
            os.close(handle)
