import sys
import time

import pytest

from p2pcards.bots.process import program
from p2pcards.bots.process.faults import Silent
from tests.bots.support import runs

STARTS_A_DAEMON = """import os, select, time
if os.fork():
    time.sleep(120)
os.setsid()
print('{"seq":0,"pid":%d}' % os.getpid(), flush=True)
select.select([0], [], [], 10)  # until its input ends
"""


def test_a_time_of_suspension_is_not_put_down_to_the_program(monkeypatch):
    answer_late = "import time; input(); time.sleep(0.4); print('{\"seq\":0}')"
    child = program.Program([sys.executable, "-S", "-c", answer_late])
    real, sleep, jump = time.monotonic, time.sleep, []
    monkeypatch.setattr(program, "_GRACE_S", 30)
    monkeypatch.setattr(time, "monotonic", lambda: real() + 1000 * bool(jump))
    monkeypatch.setattr(time, "sleep", lambda seconds: jump.append(1) or sleep(seconds))
    child.queue({})
    assert child.ask(0, 100) == {"seq": 0}
    child.close()


@pytest.mark.skipif(sys.platform == "win32", reason="cannot be known on Windows")
def test_a_line_is_sent_at_once_only_if_the_pipe_has_room_for_it():
    child = program.Program([sys.executable, "-S", "-c", "import time; time.sleep(60)"])
    try:
        assert not child.send_at_once({"view": "x" * 100_000})
        sent = [child.send_at_once({"view": "x" * 400}) for _ in range(5000)]
        assert (sent[0], sent[-1]) == (True, False)
    finally:
        child.kill()
        child.close()


@pytest.mark.skipif(sys.platform == "win32", reason="nothing can leave its job there")
def test_a_daemon_that_keeps_its_output_open_does_not_keep_us_waiting():
    child = program.Program([sys.executable, "-S", "-c", STARTS_A_DAEMON])
    try:
        daemon = child.ask(0, 30)["pid"]
        with pytest.raises(Silent):
            child.ask(1, 0.1)
        assert runs(daemon)
    finally:
        child.close()
