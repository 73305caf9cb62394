"""An `exec:` bot that keeps a game of Burn going for ever, given `voluntary_pickup`.

It takes every pile that it may, and plays one low card that neither burns nor skips.
Argument: seconds to think.
"""

import json
import sys
import time


def choose(legal: list[dict]) -> dict:
    def haste(move: dict) -> tuple[bool, bool, int]:
        cards = move.get("cards", ())
        return move["do"] != "pickup", any(card[0] in "8T" for card in cards), len(cards)

    return min(legal, key=haste)


def main(think_s: float) -> None:
    for line in map(json.loads, sys.stdin.buffer):
        if line.get("legal"):
            time.sleep(think_s)
            print(json.dumps(choose(line["legal"]) | {"seq": line["seq"]}), flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]))
