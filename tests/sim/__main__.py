"""Run storms by seed: python -m tests.sim FIRST [COUNT], with the options below."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.sim.attempt import PLANTS, attempt, planted
from tests.sim.evenings import Evening
from tests.sim.storm import Storm


def trace(storm):
    send, shown = storm.world.send, storm.world.checker.shown

    def say(text):
        print(f"{storm.world.now:8.3f} {text[:230]}")

    def traced_send(sender, to, message):
        receiver = next(machine for machine in storm.world.machines if machine.key == to)
        fields = {key: getattr(message, key) for key in message.__struct_fields__}
        told = {key: value for key, value in fields.items() if not isinstance(value, bytes)}
        say(f"{sender} > {receiver} {type(message).__name__} {told}")
        send(sender, to, message)

    def traced_shown(machine, event):
        say(f"{machine} shows {event}")
        shown(machine, event)

    storm.world.send, storm.world.checker.shown = traced_send, traced_shown
    storm.run()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int, nargs="?", default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--plant", choices=PLANTS)
    parser.add_argument(
        "--evenings", action="store_true", help="play several games, and keep score"
    )
    parser.add_argument("--trace", action="store_true", help="print every message and event")
    args = parser.parse_args()
    if args.trace:
        with planted(args.plant):
            return trace((Evening if args.evenings else Storm)(args.first))
    seeds = range(args.first, args.first + args.count)
    with ProcessPoolExecutor(args.jobs) as pool:
        tally = sum(
            pool.map(partial(attempt, args.plant, args.evenings), seeds, chunksize=10), Counter()
        )
    print(f"{args.count} seeds, {tally['failed']} failed. {dict(sorted(tally.items()))}")
    return 1 if tally["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
