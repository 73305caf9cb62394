"""An `exec:` bot that moves in each race after a planned time, and logs its real ones.

Arguments: a JSON file of seconds by `seq`, and the log to write.
"""

import json
import os
import sys
import time
from pathlib import Path


def egyptian_move(line: dict, *, is_race: bool) -> dict:
    """Tap in a race, and otherwise flip when it may."""
    return {"do": "tap" if is_race else "flip" if line["legal"][0]["do"] == "flip" else "wait"}


def burn_move(line: dict, *, is_race: bool) -> dict:
    """Lead one card of four of a kind, and jump in with the rest. Against that, burn the pile."""
    hand = set(line["view"]["hands"][line["you"]]["hand"])
    if not line["due"]:
        return {"do": "play", "cards": [line["view"]["pile"][-1][0] + suit for suit in "HDC"]}
    fours = ([rank + suit for suit in "SHDC"] for rank in "23456789TJQKA")
    four = next(cards for cards in fours if hand.issuperset(cards))
    return {"do": "play", "cards": four if is_race else four[:1]}


def main(plan_file: str, log_file: str) -> None:
    planned_s = json.loads(Path(plan_file).read_text())
    with Path(log_file).open("w", buffering=1) as log:
        for text in sys.stdin.buffer:
            seen_at = time.perf_counter()
            line = json.loads(text)
            if not line.get("legal"):
                continue
            seq = line["seq"]
            reaction_s = planned_s.get(str(seq))
            choose = burn_move if line["game"] == "burn" else egyptian_move
            move = choose(line, is_race=bool(reaction_s))
            answer = json.dumps({"seq": seq, "player": line["you"], **move}).encode() + b"\n"
            if reaction_s:
                time.sleep(max(0.0, seen_at + reaction_s - time.perf_counter()))
            pressed_at = time.perf_counter()
            os.write(1, answer)
            if reaction_s:
                print(seq, pressed_at - seen_at, file=log)


if __name__ == "__main__":
    main(*sys.argv[1:])
