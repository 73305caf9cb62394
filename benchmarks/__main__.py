"""Run the benchmarks one after another: all of them, or those named.

Each prints its figures beside a baseline from the same run. A run that goes wrong gives exit
status 1, after the rest are done.
"""

import os
import platform
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.rig import ROOT
from benchmarks.rig.report import options, progress

NAMES = (
    "fairness",
    "failover",
    "latency",
    "startup",
    "scale",
    "memory",
    "rejoin",
    "soak",
    "close_races",
    "jump_races",
    "browser_races",
    "serving",
    "full_house",
    "client",
    "speed",
    "strategies",
    "records",
    "league",
    "strength",
    "coach",
)
PAGE = ROOT / "docs" / "benchmarks.md"


def machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.*)", cpu_info.read_text() if cpu_info.exists() else "")
    return (
        f"Measured on {os.cpu_count()} cores of {models[0] if models else platform.machine()}, "
        f"with {platform.system()} and Python {platform.python_version()}."
    )


def run(name: str, *, quick: bool) -> str | None:
    """What it printed, or None if it failed."""
    command = [sys.executable, "-u", "-m", f"benchmarks.{name}", *["--quick"] * quick]
    lines = []
    # In a session of its own it gets one Ctrl-C, from here, and can tidy up undisturbed.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT, start_new_session=True
    ) as process:
        try:
            for line in process.stdout:
                print(line, end="", flush=True)
                lines.append(line)
        except BaseException:
            os.killpg(process.pid, signal.SIGINT)
            process.communicate()
            raise
    return None if process.returncode else "".join(lines)


def with_figures(page: str, name: str, output: str) -> str:
    """The page with that output between its two marks, if it has them."""
    text = output.strip("\n")
    if not text.startswith("|") and name != "machine":
        text = f"```text\n{text}\n```"
    marked = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    return marked.sub(lambda marks: f"{marks[1]}\n{text}\n\n{marks[2]}", page)


def main() -> None:
    parser = options(__doc__)
    parser.prog = "python -m benchmarks"
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--write", action="store_true", help="put the figures in the docs")
    asked = parser.parse_args()
    if unknown := [name for name in asked.names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}. Choose from: {', '.join(NAMES)}.")
    if asked.write and asked.quick:
        parser.error("the docs hold the figures of full runs. Leave out --quick or --write.")
    print(machine())
    failed = []
    for name in asked.names or NAMES:
        print(f"\n## {name}\n", flush=True)
        began = time.monotonic()
        if (output := run(name, quick=asked.quick)) is None:
            failed.append(name)
        elif asked.write:
            page = with_figures(PAGE.read_text("utf-8"), name, output)
            PAGE.write_text(with_figures(page, "machine", machine()), "utf-8")
        progress(f"{name} took {time.monotonic() - began:.0f} s")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
