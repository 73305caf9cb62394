"""Writing a file whole or not at all."""

import os
import secrets
import sys
import time
from pathlib import Path

# Windows refuses to replace a file while anything has it open, as a virus scanner briefly does.
_WAITS_S = (0.01, 0.03, 0.1, 0.4) if sys.platform == "win32" else ()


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
                os.fsync(file.fileno())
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
