"""A game that release 0.2.0 left under way, in the data folders of its three players."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.whole.peers import COMMAND
from tests.whole.test_failover import finish_alike

SAMPLE = Path(__file__).parents[1] / "samples" / "under-way"


def test_the_game_is_played_on_to_its_end_and_its_deal_still_verifies(party):
    # Copied without their dates, since journals are cleared after a day.
    shutil.copytree(SAMPLE, party.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    party.table = "sample-under-way"  # which the journals are named for
    ann = party.start("Ann")
    guests = [party.start(name, "--connect", ann.address) for name in ("Bo", "Cy")]
    assert finish_alike([ann, *guests])
    assert [peer.seen("start")[0]["you"] for peer in party.peers] == [0, 1, 2]
    before = json.loads((SAMPLE / "moves.json").read_bytes())
    assert ann.moves[: len(before)] == before
    assert len(ann.moves) > len(before)
    subprocess.run([*COMMAND, "verify", ann.record], check=True)
