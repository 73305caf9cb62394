"""An `exec:` bot for Egyptian World that taps after planned times, and logs its real ones.

Arguments: a JSON file of seconds by `seq`, and the log to write.
"""

import json
import os
import sys
import time
from pathlib import Path


def main(plan_file: str, log_file: str) -> None:
    planned_s = json.loads(Path(plan_file).read_text())
    with Path(log_file).open("w", buffering=1) as log:
        for text in sys.stdin.buffer:
            seen_at = time.perf_counter()
            line = json.loads(text)
            if not (legal := line.get("legal")):
                continue
            seq = line["seq"]
            reaction_s = planned_s.get(str(seq))
            do = "tap" if reaction_s else "flip" if legal[0]["do"] == "flip" else "wait"
            answer = json.dumps({"seq": seq, "player": line["you"], "do": do}).encode() + b"\n"
            if reaction_s:
                time.sleep(max(0.0, seen_at + reaction_s - time.perf_counter()))
            pressed_at = time.perf_counter()
            os.write(1, answer)
            if reaction_s:
                print(seq, pressed_at - seen_at, file=log)


if __name__ == "__main__":
    main(*sys.argv[1:])
