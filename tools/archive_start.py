"""What an archive's `p2pcards` runs. With no arguments, as on a double click, it plays."""

import os
import sys
from contextlib import suppress

from p2pcards_cli.main import INTERRUPTED, main


def play_and_keep_errors_in_view() -> None:
    """A window that a double click opened is gone as soon as its program ends."""
    sys.argv.append("play")
    try:
        main()
    except SystemExit as ended:
        if ended.code not in (None, 0, INTERRUPTED) and sys.platform == "win32":
            with suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close. 按回车键关闭。")
        raise


if __name__ == "__main__":
    # Bots' processes start this Python too, and must not be led into another one's libraries.
    os.environ.pop("PYTHONHOME", None)
    os.environ.pop("PYTHONPATH", None)
    os.environ["PYTHONNOUSERSITE"] = "1"
    if sys.argv[1:]:
        main()
    else:
        play_and_keep_errors_in_view()
