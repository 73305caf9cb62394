"""Keeps sockets from using up the system's limit on open files, which a game's journal needs too.

As the limit comes near, newcomers are refused first. Nearer still, so is any new socket.
"""

import errno
import math
import os
import sys

import psutil

OUT_OF_FILES = (errno.EMFILE, errno.ENFILE)
KEPT_FROM_SOCKETS = 16
KEPT_FROM_NEWCOMERS = 40


def has_room_for_newcomer(files_needed: int = 0) -> bool:
    """Say whether one more player would leave enough for those who are here to reconnect."""
    return _spare_files() - files_needed > KEPT_FROM_NEWCOMERS


def check_room_for_socket() -> None:
    """Raise OSError, as the system would a little later, if only the last few files are left."""
    if _spare_files() <= KEPT_FROM_SOCKETS:
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))


def _spare_files() -> float:
    if sys.platform == "win32":  # its sockets count against no such limit
        return math.inf
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        return math.inf
    try:
        return limit - psutil.Process().num_fds()
    except (OSError, psutil.Error) as error:  # counting takes a file too
        return 0 if getattr(error, "errno", None) in OUT_OF_FILES else math.inf
