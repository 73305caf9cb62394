"""Three bots, each a process of its own, find each other on loopback and play a game of Burn.

Anything that you add goes to each bot: python examples/demo.py egyptian --pace 300
"""

import os
import secrets
import subprocess
import sys
import tempfile

NAMES = ("Ann", "Bo", "Cy")


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "p2pcards_cli", "bot", "--interface", "127.0.0.1"]
        command += ["--table", f"demo-{secrets.token_hex(2)}", "--players", str(len(NAMES))]
        command += ["--pace", "0", "--max-moves", "400", *sys.argv[1:]]
        print(f"Starting {', '.join(NAMES)}. This is the game as {NAMES[0]} sees it.", flush=True)
        bots = [
            subprocess.Popen(
                [*command, "--name", name],
                env=os.environ | {"P2PCARDS_HOME": home},
                stdout=None if name == NAMES[0] else subprocess.DEVNULL,
            )
            for name in NAMES
        ]
        try:
            return next(filter(None, (bot.wait() for bot in bots)), 0)
        except KeyboardInterrupt:
            return 130
        finally:
            for bot in bots:
                bot.kill()
                bot.wait()


if __name__ == "__main__":
    sys.exit(main())
