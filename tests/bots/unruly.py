"""Strategies that go wrong in every way. Run as a program, `unruly.py HOW [FILE]` does likewise."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path


def first(turn):
    return turn.legal[0] if turn["due"] else None


def prints(turn):
    print("thinking aloud")
    return first(turn)


def raises(turn):
    return 1 / 0


def exits(turn):
    os._exit(7)


def loops(turn):
    while True:
        time.sleep(0.01)


def waits(turn):
    return None


def returns_text(turn):
    return "flip"


def stops(turn):
    return {"do": "stop"}


def plays_for_another(turn):
    return turn.legal[0] | {"player": 1 - turn.you}


def plays_too_much(turn):
    return turn.legal[0] | {"cards": ["4S", "4S", "5S", "6S", "9S"]}


def ponders(turn):
    time.sleep(0.1)
    return first(turn)


def hangs_later(turn):
    return loops(turn) if turn.seq else first(turn)


def fails_by_chance(turn):
    if turn.seq > 5 and turn.rng.random() < 0.3:
        raise LookupError(turn.rng.random())
    return first(turn)


_moves_made = []


def learns(turn):
    """What it plays depends on all the games that its process has seen."""
    _moves_made.append(turn.seq)
    return turn.legal[len(_moves_made) % len(turn.legal)] if turn.due else None


def takes_two(turn, other):
    return None


async def awaits(turn):
    return None


def _start(how, log):
    if how == "strays_and_spawns":
        os.setpgid(0, 0)
    if how.endswith("spawns"):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
        with Path(log).open("a") as file:
            file.write(f"{os.getpid()} {child.pid}\n")
        time.sleep(120)
    if how.endswith("greets"):
        print('[1]\n{"level": "info"}\nLoading...', flush=True)
    if how in ("deaf", "only_greets"):
        time.sleep(120)
    if how == "slow":
        time.sleep(1.5)


def _run(how, log=None):
    _start(how, log)
    answers = 0
    for text in sys.stdin:
        line = json.loads(text)
        if log:
            with Path(log).open("a") as file:
                file.write(json.dumps(line | {"pid": os.getpid()}) + "\n")
        if not line.get("legal"):
            continue
        move = line["legal"][0] if line["due"] else {"do": "wait"}
        answer = json.dumps(move | {"seq": line["seq"]})
        answers += 1
        if how == "strays" and answers == 2:
            print("hello")
        if how in ("junk", "deep") and answers == 1:  # until then, anything passes for a greeting
            print(answer, flush=True)
            continue
        if how == "stutters":
            print(answer[:5], end="", flush=True)
            time.sleep(0.02)
            answer = answer[5:]
        sys.stdout.buffer.flush()
        sys.stdout.flush()
        sys.stdout.buffer.write(
            {
                "junk": b"\xff\x1b[2J junk\n",
                "deep": b"[" * 30_000 + b"\n",
                "huge": b"x" * 1_000_000,
                "no_newline": answer.encode(),
                "no_seq": json.dumps(move).encode() + b"\n",
                "windows": b"\xef\xbb\xbf" + answer.encode() + b"\r\n\r\n",
            }.get(how, answer.encode() + b"\n")
        )
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _run(*sys.argv[1:])
