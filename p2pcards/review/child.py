"""The process in which reviews are worked out, so that they hold up no table.

`python -m p2pcards.review.child` reads a `Request` on each line, and writes an `Answer` on each.
It ends when its input does.
"""

import os
import sys
from collections.abc import Iterator
from queue import SimpleQueue
from threading import Thread

import msgspec
import psutil

from p2pcards.games.records import parse_record
from p2pcards.review.catalog import review
from p2pcards.review.replies import experts_reply
from p2pcards.review.requests import Answer, Request


def main() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
    requests = SimpleQueue[Request]()
    Thread(target=_read, args=(requests,), daemon=True).start()
    under_way: Iterator[Answer] | None = None
    while True:
        if under_way is None or not requests.empty():
            request = requests.get()
            if request.wants == "move":
                _write(_move(request))
            else:
                under_way = _review(request)
        elif answer := next(under_way, None):
            _write(answer)
        else:
            under_way = None


def _read(requests: SimpleQueue[Request]) -> None:
    for line in sys.stdin.buffer:
        requests.put(msgspec.json.decode(line, type=Request))
    os._exit(0)  # nothing here is worth finishing for a parent that has gone


def _review(request: Request) -> Iterator[Answer]:
    for findings in review(parse_record(request.record.encode()), request.player):
        yield Answer(request.number, msgspec.to_builtins(findings))


def _move(request: Request) -> Answer:
    move = experts_reply(parse_record(request.record.encode()), request.player)
    return Answer(request.number, move.to_json() if move else None)


def _write(answer: Answer) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
