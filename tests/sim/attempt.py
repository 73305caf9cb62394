"""One storm, in a module that a worker process can import by name."""

import traceback
from collections import Counter
from contextlib import nullcontext

from tests.sim.evenings import Evening
from tests.sim.planted import EVENING_FAULTS, FAULTS
from tests.sim.storm import Storm

PLANTS = FAULTS | EVENING_FAULTS


def planted(name):
    return PLANTS[name]() if name else nullcontext()


def attempt(plant, evenings, seed):
    with planted(plant):
        try:
            return (Evening if evenings else Storm)(seed).run()
        except Exception:
            replay = f"python -m tests.sim {seed}{' --evenings' * evenings} --trace"
            print(f"{traceback.format_exc(limit=-1)}Replay: {replay}")
            return Counter(failed=1)
