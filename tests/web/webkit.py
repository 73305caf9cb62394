"""The real page in WebKitGTK, which has Safari's engine. It is worked through WebDriver."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

from tests.web.pages import request
from tests.whole.peers import until

PROGRAMS = ("WebKitWebDriver", "Xvfb")
ENTER = "\ue007"


class WebKitPage:
    def __init__(self, driver_url):
        self._driver_url, self._session = driver_url, "/session"
        self._session += "/" + self._post("", capabilities={})["sessionId"]

    def open(self, url):
        self._post("/url", url=url)

    def evaluate(self, expression):
        return self._post("/execute/sync", script=f"return {expression}", args=[])

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._post("/actions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])

    def _post(self, path, **fields):
        answer = request(self._driver_url, "POST", self._session + path, json.dumps(fields))
        assert answer.status == 200, answer.text
        return json.loads(answer.text)["value"]


@contextmanager
def webkit_page(folder):
    """Start a screen, the driver and its browser, with all their files in `folder`."""
    with ExitStack() as stack:
        screen = stack.enter_context(_running(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE))
        display = f":{int(screen.stdout.readline())}"
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display}
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        stack.enter_context(_running(["WebKitWebDriver", f"--port={port}"], env=env))
        until(lambda: _is_listening(port))
        yield WebKitPage(f"http://127.0.0.1:{port}")


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
