"""Keeps a virtual environment in step with this checkout. `make` runs it before all else."""

import argparse
import hashlib
import importlib.util
import json
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent

_IDENTIFY = "import sys; print(sys.base_prefix, sys.version_info[:2], end='')"


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def make_venv(venv: Path) -> None:
    """Make it afresh, with pip."""
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        package = f"python3.{sys.version_info[1]}-venv"
        sys.exit(
            f"{sys.executable} cannot make a virtual environment: it has no venv or ensurepip "
            f"module.\nOn Debian and Ubuntu, run: sudo apt install {package}"
        )
    if venv.exists() and not (venv / "pyvenv.cfg").exists() and _holds_anything(venv):
        sys.exit(f"{venv} is not a virtual environment. Move it away, or name another.")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(venv)]):
        sys.exit(f"Could not make {venv}. Check that the disk has room and can be written to.")


def pip_install(venv: Path, *what: str) -> None:
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call([str(python_in(venv)), "-m", "pip", "install", *options, *what]):
        sys.exit(
            "pip failed; its reason is above. This step needs the internet.\n"
            "To install without it, see the party kit in docs/install.md."
        )


def uv_install(venv: Path, *what: str) -> bool:
    """Whether it worked. uv is much quicker than pip, but does not read pip's settings."""
    pip_install(venv, "uv")
    python = str(python_in(venv))
    return not subprocess.call([python, "-m", "uv", "pip", "install", "-q", "-p", python, *what])


def set_up(venv: Path, checkout: Path, dev: bool) -> None:
    """Does nothing, and needs no network, unless something has changed."""
    stamp = venv / "installed.json"
    place = [str(checkout), str(venv)]
    project = hashlib.sha256((checkout / "pyproject.toml").read_bytes()).hexdigest()
    try:
        before = json.loads(stamp.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        before = {}
    # An environment names its own folder in its scripts, so it does not survive a move.
    sound = before.get("place", place) == place and _is_of_this_python(venv)
    if sound and before.get("project") == project and (before.get("dev") or not dev):
        return
    print(f"Setting up {venv} ...", file=sys.stderr, flush=True)
    if not (sound and _has_pip(venv)):
        make_venv(venv)
    what = ("--editable", f"{checkout}[dev]" if dev else str(checkout))
    if not (dev and uv_install(venv, *what)):
        pip_install(venv, *what)
    stamp.write_text(json.dumps({"place": place, "project": project, "dev": dev}), encoding="utf-8")


def _holds_anything(path: Path) -> bool:
    return not path.is_dir() or any(path.iterdir())


def _is_of_this_python(venv: Path) -> bool:
    return _output(python_in(venv), _IDENTIFY) == _output(Path(sys.executable), _IDENTIFY)


def _has_pip(venv: Path) -> bool:
    return bool(_output(python_in(venv), "import pip; print(pip.__version__)"))


def _output(python: Path, program: str) -> bytes:
    try:
        return subprocess.check_output([str(python), "-c", program], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return b""


def main() -> None:
    parser = argparse.ArgumentParser(description="Install this checkout in a virtual environment.")
    parser.add_argument("venv", nargs="?", type=Path, default=CHECKOUT / ".venv")
    parser.add_argument("--dev", action="store_true", help="with the tools that check and test it")
    arguments = parser.parse_args()
    set_up(arguments.venv.resolve(), CHECKOUT, arguments.dev)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
