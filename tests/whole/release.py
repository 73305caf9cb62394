"""The first release, taken from this repository's history, as a program to seat beside today's."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

COMMIT = "af9863f062392ac2622bedc1ab18b525ec3c05b5"
ROOT = Path(__file__).parents[2]


def unpack_release(folder):
    """Returns the command that runs it. Skips where there is no history, except in CI."""
    command = ["git", "-C", ROOT, "archive", "--format=zip", COMMIT, "p2pcards", "protocol", "cli"]
    try:
        archive = subprocess.check_output(command, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs git, and a clone with its whole history")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    paths = [str(folder / part) for part in ("", "protocol", "cli")]
    program = f"""
import sys
sys.path[:0] = {paths!r}
import p2pcards, p2pcards_cli.main, p2pcards_protocol
for module in (p2pcards, p2pcards_cli, p2pcards_protocol):
    assert module.__file__.startswith({str(folder)!r})
p2pcards_cli.main.main()
"""
    return [sys.executable, "-c", program]
