"""A page in a Chromium of its own, worked through the DevTools pipe.

Not through Playwright, whose relay delays a touch by more than the gaps to be told. It needs Linux,
where Chromium's clock is `perf_counter`.
"""

import json
import os
import select
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from tempfile import TemporaryDirectory
from time import perf_counter, sleep, time

from benchmarks.rig.report import check
from tests.cli.terminal import ENTER
from tests.web.chromium import FLAGS

_PATIENCE_S = 60
_STARTING_S = 1.5
_PILE = {"x": 180, "y": 280}
# Reports what is new on the page, as a terminal's output would, with the time of its frame.
_OBSERVER = """
const signs = {S: "♠", H: "♥", D: "♦", C: "♣"};
let before = [];
new MutationObserver(() => {
  const at = performance.now();
  const text = (where) => document.querySelector(where)?.textContent ?? "";
  const top = document.querySelector(".slot:last-child .card")?.dataset.card;
  const now = [
    top ? top[0].replace("T", "10") + signs[top[1]] : "",
    ...[".taken strong", ".prompt", "#entry:not([hidden]) label", ".panel h2"].map(text),
  ];
  const news = now.filter((part, n) => part && part !== before[n]).join(" ");
  before = now;
  if (news) report(JSON.stringify([at, news]));
}).observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
"""


@contextmanager
def chromium_page() -> Iterator["ChromiumPage"]:
    path = os.environ.get("P2PCARDS_CHROMIUM") or shutil.which("chromium")
    check(path, "this needs chromium on PATH, or its path in P2PCARDS_CHROMIUM")
    flags = [
        *FLAGS,
        "--headless",
        "--remote-debugging-pipe",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]
    on_3_and_4 = ("sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command, pipe = [*on_3_and_4, path, *flags, f"--user-data-dir={folder}"], subprocess.PIPE
        with subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, start_new_session=True
        ) as process:
            try:
                yield ChromiumPage(process)
            finally:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)


class ChromiumPage:
    """To `Hands` it is a terminal on which Space is a touch on the pile."""

    def __init__(self, process: subprocess.Popen) -> None:
        self._process = process
        self._numbers = count(1)
        self._session: dict[str, str] = {}
        self._unread = b""
        self._answers: dict[int, dict] = {}
        self._news: list[tuple[float, str]] = []
        self._loaded_at = 0.0
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", **target, flatten=True)
        phone = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": True}
        self._call("Emulation.setDeviceMetricsOverride", **phone)
        self._call("Emulation.setTouchEmulationEnabled", enabled=True)
        for domain in ("Page", "Runtime", "Performance"):
            self._call(f"{domain}.enable")
        self._call("Runtime.addBinding", name="report")
        self._call("Page.addScriptToEvaluateOnNewDocument", source=_OBSERVER)

    def warm_up(self, url: str) -> None:
        """Let Chromium start its own processes, which on a phone are running already."""
        self._call("Page.navigate", url=url)
        sleep(_STARTING_S)

    def open(self, url: str, until_text: str) -> float:
        """Returns the seconds until the page showed that text."""
        self._news, began = [], perf_counter()
        self._call("Page.navigate", url=url)
        seconds = self.wait_for(until_text) - began
        metrics = self._call("Performance.getMetrics")["metrics"]
        self._loaded_at = next(one["value"] for one in metrics if one["name"] == "NavigationStart")
        check(abs(self._loaded_at - began) < seconds, "Chromium's clock is not this program's")
        return seconds

    def sit(self, name: str) -> float:
        self._call("Input.insertText", text=name)
        return self.press(ENTER)

    def wait_for(self, text: str) -> float:
        while not any(text in news for _, news in self._news):
            self._receive()
        return perf_counter()

    def fileno(self) -> int:
        return self._process.stdout.fileno()

    def press(self, key: str) -> float:
        """Returns the `perf_counter` reading just before it went in."""
        at = perf_counter()
        if key == ENTER:
            enter = {"key": "Enter", "text": ENTER, "windowsVirtualKeyCode": 13}
            for kind in ("keyDown", "keyUp"):
                self._send("Input.dispatchKeyEvent", type=kind, **enter)
        else:
            # It bears its time, as from a touch screen's driver.
            touch = {"touchPoints": [_PILE], "timestamp": time()}
            self._send("Input.dispatchTouchEvent", type="touchStart", **touch)
            self._send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        return at

    def take_output(self) -> tuple[bytes, float | None]:
        """What is new, and when it was drawn. Call it once there is something to read."""
        self._receive()
        news, self._news = self._news, []
        drawn_at = self._loaded_at + news[-1][0] / 1000 if news else None
        return " ".join(text for _, text in news).encode(), drawn_at

    def _send(self, method: str, **params: object) -> int:
        message = {"id": next(self._numbers), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        return message["id"]

    def _call(self, method: str, **params: object) -> dict:
        number = self._send(method, **params)
        while number not in self._answers:
            self._receive()
        answer = self._answers.pop(number)
        check("result" in answer, f"Chromium refused {method}: {answer}")
        return answer["result"]

    def _receive(self) -> None:
        is_ready = select.select([self], [], [], _PATIENCE_S)[0]
        data = os.read(self.fileno(), 1 << 16) if is_ready else b""
        check(data, f"Chromium has ended, or the page stood still after {self._news}")
        *whole, self._unread = (self._unread + data).split(b"\0")
        for message in map(json.loads, whole):
            if "id" in message:
                self._answers[message["id"]] = message
            elif message["method"] == "Runtime.bindingCalled":
                self._news.append(tuple(json.loads(message["params"]["payload"])))
