"""Installs p2pcards from the wheels beside this file, with no network.

This is a party kit's install.py. It stands alone, and an old Python must be able to read it.
"""

import argparse
import os
import platform
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

WHEELS = Path(__file__).resolve().parent / "wheels"
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
_MARK = "made-by-p2pcards-kit"


def install(folder: Path) -> None:
    mark = folder / _MARK
    if folder.exists() and not mark.exists() and any(folder.iterdir()):
        sys.exit(f"{folder} holds other files. Name a new folder after install.py.")
    print(f"Installing p2pcards in {folder} ...", flush=True)
    # A trial first, so that a kit which cannot serve this machine spoils no earlier install.
    with tempfile.TemporaryDirectory() as scratch:
        if not _pip(sys.executable, "download", "--dest", scratch):
            sys.exit(
                f"This kit cannot serve Python {platform.python_version()} on {platform.system()} "
                f"{platform.machine()}.\nIf README.txt says that it should, copy the kit again."
            )
    import venv

    venv.create(folder, clear=True, symlinks=sys.platform != "win32")
    mark.touch()
    if not _pip(str(folder / SCRIPTS / "python"), "install", "--no-warn-script-location"):
        sys.exit("pip failed; its reason is above. Put that right, and run this again.")


def _pip(python: str, *command: str) -> bool:
    """Run the kit's own pip on the kit's p2pcards, deaf to this machine's settings for pip."""
    pip = [python, "-I", str(_wheel("pip") / "pip"), "--quiet", "--disable-pip-version-check"]
    source = ["--no-index", "--find-links", str(WHEELS), str(_wheel("p2pcards"))]
    settings = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    settings["PIP_CONFIG_FILE"] = os.devnull
    return subprocess.call([*pip, *command, *source], env=settings) == 0


def _wheel(name: str) -> Path:
    for wheel in WHEELS.glob(f"{name}-*.whl"):
        return wheel
    sys.exit(f"{WHEELS} has no {name}. Copy the whole kit, or unpack it if it is zipped.")


def _usual_folder() -> Path:
    try:
        return Path.home() / "p2pcards-app"
    except RuntimeError:
        sys.exit("There is no home folder to install in. Name a folder after install.py.")


def _as_typed(program: Path) -> str:
    if sys.platform != "win32":
        return shlex.quote(str(program))
    return f'"{program}"' if " " in str(program) else str(program)


def main() -> None:
    if sys.version_info < (3, 11):
        sys.exit(
            f"p2pcards needs Python 3.11 or newer, and this is {platform.python_version()}. "
            "Run install.py with a newer one."
        )
    parser = argparse.ArgumentParser(description="Install p2pcards with no network.")
    parser.add_argument("folder", nargs="?", type=Path, help="default: ~/p2pcards-app")
    folder = (parser.parse_args().folder or _usual_folder()).resolve()
    try:
        install(folder)
    except OSError as error:
        sys.exit(f"Cannot install in {folder}: {error}\nName another folder after install.py.")
    except KeyboardInterrupt:
        sys.exit(130)
    command = _as_typed(folder / SCRIPTS / "p2pcards")
    print(f"Done. To play, type:\n\n    {command} play\n")
    if command.startswith('"'):
        print("In PowerShell, put & and a space before it.")


if __name__ == "__main__":
    main()
