"""Reading a file up to a limit, and writing one whole or not at all."""

import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

# Windows refuses to replace a file while anything has it open, as a virus scanner briefly does.
_WAITS_S = (0.01, 0.03, 0.1, 0.4) if sys.platform == "win32" else ()
_CHUNK_BYTES = 256 * 1024


def read_at_most(path: Path, limit: int) -> bytes:
    """Read a file in chunks, since `read(limit)` sets all that memory aside on Windows."""
    chunks = []
    with path.open("rb") as file:
        while chunk := file.read(min(limit, _CHUNK_BYTES)):
            chunks.append(chunk)
            limit -= len(chunk)
    return b"".join(chunks)


def sync_to_drive(file: int) -> None:
    """Wait until what was written would outlast a power cut."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # some disks refuse
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)  # there, fsync stops at the drive's cache
            return
    os.fsync(file)


def write_whole(path: Path, data: bytes, *, private: bool = False, sync: bool = True) -> None:
    """Replace the file in one step. On OSError, whatever was there is left as it was."""
    path = Path(path)
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device must be written to, not replaced
        return
    path = Path(os.path.realpath(path))  # keep a link, and replace what it points to
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if sync:
                file.flush()
                sync_to_drive(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    for wait_s in _WAITS_S:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(wait_s)
    draft.replace(path)
