"""One storm, in a module that a worker process can import by name."""

import traceback
from collections import Counter
from contextlib import nullcontext

from tests.sim.planted import FAULTS
from tests.sim.storm import Storm


def attempt(plant, seed):
    with FAULTS[plant]() if plant else nullcontext():
        try:
            return Storm(seed).run()
        except Exception:
            print(f"{traceback.format_exc(limit=-1)}Replay: python -m tests.sim {seed} --trace")
            return Counter(failed=1)
