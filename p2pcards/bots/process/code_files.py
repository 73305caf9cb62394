"""Hashes the files that a strategy plays from, so that a contest can tell when they change."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

_SCRIPT = re.compile(r"\.(py|pl|[cm]?js|ts|rb|sh|lua|php|r|jl|ps1|go|java|jar|dll|wasm)$", re.I)


class CodeFile:
    """A file as it was when its strategy was checked."""

    def __init__(self, name: str, path: Path, *, may_be_output: bool = False) -> None:
        self.name = name
        self.may_be_output = may_be_output
        """Whether it may be something that the bot itself writes, such as a log."""
        self._path = path
        self._stamp = self._read_stamp()
        self.sha256 = self._read_hash()

    def has_changed(self) -> bool:
        return self._read_stamp() != self._stamp and self._read_hash() != self.sha256

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            found = self._path.stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size

    def _read_hash(self) -> str:
        try:
            with self._path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return ""


def files_named(typed: Sequence[str], program: str) -> tuple[CodeFile, ...]:
    """Hash the files that a command names, as in `bot.js`, `--net=a.bin` or `sh -c "./bot 3"`.

    Its program counts only if the command names no script, so that Perl or Node may be upgraded.
    """
    words = {word for argument in typed[1:] for word in (argument, *re.split(r"[\s=]", argument))}
    files = [
        CodeFile(word, Path(word).absolute(), may_be_output=not _SCRIPT.search(word))
        for word in sorted(filter(os.path.isfile, words))
    ]
    if all(file.may_be_output for file in files) or _SCRIPT.search(typed[0]):
        files.insert(0, CodeFile(typed[0], Path(program)))
    return tuple(files)
