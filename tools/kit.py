"""Builds the party kit: a folder from which guests get p2pcards with no network.

uv chooses the versions, because pip judges a dependency's markers by the machine that it runs on.
pip fetches them, because uv keeps no wheel files.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from tools import archives
from tools.archives import ARCHIVES, Archive
from tools.environment import CHECKOUT, make_venv, pip_install, python_in

PLATFORMS = {
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, Arm": "aarch64-manylinux_2_28",
    "macOS, Intel": "x86_64-apple-darwin",
    "macOS, Arm": "aarch64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "Windows, Arm": "aarch64-pc-windows-msvc",
}
_CLASSIFIER = "Programming Language :: Python :: "
_README = """\
p2pcards party kit

You need no network. Copy your archive to your own disk, and then:

Windows 10 or 11, x64       Right-click p2pcards-windows-x64.zip, and choose Extract All.
                            Double-click p2pcards in the new folder. When the firewall asks,
                            allow Python on both private and public networks.

macOS 13 or later, Arm      tar xf p2pcards-macos-arm64.tar.gz
                            xattr -cr p2pcards-macos-arm64
                            p2pcards-macos-arm64/p2pcards

Linux, x86-64               tar xf p2pcards-linux-x64.tar.gz
                            p2pcards-linux-x64/p2pcards

On any other machine you need Python. Open a terminal in this folder, and type:

    python3 install.py      on Linux or macOS
    py install.py           on Windows

It ends by showing the command that starts a game. You need this folder no more after that.

install.py serves:

{served}
"""


class Target(NamedTuple):
    """A kind of guest: a platform, as uv names it, and a Python version."""

    platform: str
    python: str


class NoWheels(Exception):
    """Some dependency has no wheel for a target."""


class Wheelhouse:
    """A folder of wheels, filled by the uv and pip that `python` has."""

    def __init__(self, folder: Path, python: Path) -> None:
        self.folder = folder
        # uv would fetch each Python version that it resolves for, though it needs none of them.
        self._uv = [str(python), "-m", "uv", "--no-python-downloads"]
        self._python = python
        self._pip = [str(python), "-m", "pip", "--disable-pip-version-check"]

    def add_project(self, checkout: Path) -> Path:
        _run(*self._uv, "build", "--wheel", "--no-create-gitignore", "-o", self.folder, checkout)
        return next(self.folder.glob("p2pcards-*.whl"))

    def add_pip(self, python: str) -> None:
        """Debian's Python comes without pip, and a guest with no network cannot get it."""
        self._download("pip", "--python-version", python)

    def add_dependencies(self, wheel: Path, target: Target) -> None:
        """Raises NoWheels."""
        urls, tags = [], set()
        for package in self._resolve(wheel, target):
            fitting = {_file_name(each): each for each in package.get("wheels", [])}
            if fitting and not any((self.folder / name).exists() for name in fitting):
                # One that serves every target spares the kit a compiled one for each.
                name = min(fitting, key=lambda name: not name.endswith("-none-any.whl"))
                chosen = fitting[name]
                urls.append(_url(chosen))
                tags.update(Path(name).stem.split("-")[-1].split("."))
        if urls:  # given a name in place of a URL, pip would read its whole index page again
            platforms = [f"--platform={tag}" for tag in tags]
            self._download(*urls, *platforms, "--python-version", target.python)

    def check(self, wheel: Path, target: Target) -> None:
        """Raises NoWheels unless this folder alone has all that the target needs."""
        self._resolve(wheel, target, "--no-config", "--offline", "--no-index", "-f", self.folder)

    def install(self, target: Target, libraries: Path) -> None:
        """Unpack p2pcards and what it needs on the target, from this folder alone."""
        where = ["--python-platform", target.platform, "--python-version", target.python]
        how = ["--no-config", "--offline", "--no-cache", "--no-index", "--link-mode=copy"]
        paths: list[str | Path] = ["-p", self._python, "-f", self.folder, "--target", libraries]
        _run(*self._uv, "pip", "install", "p2pcards", *where, *how, *paths)
        for scripts in ("bin", "Scripts"):  # they name this machine's Python
            shutil.rmtree(libraries / scripts, ignore_errors=True)

    def _resolve(self, wheel: Path, target: Target, *options: str | Path) -> list[Any]:
        where = ["--python-platform", target.platform, "--python-version", target.python]
        how: list[str | Path] = [
            "--only-binary=:all:",
            "--format=pylock.toml",
            "--python",
            self._python,
            *options,
        ]
        lock = _run(*self._uv, "pip", "compile", "-", *where, *how, given=wheel.as_uri())
        return list(tomllib.loads(lock)["packages"])

    def _download(self, *what: str) -> None:
        _run(*self._pip, "download", "--no-deps", "--only-binary=:all:", "-d", self.folder, *what)


def _url(wheel: dict[str, Any]) -> str:
    """Where a lock file's wheel is, with the hash for pip to check."""
    url: str = wheel.get("url") or Path(wheel["path"]).absolute().as_uri()
    digest = wheel.get("hashes", {}).get("sha256")
    return f"{url}#sha256={digest}" if digest else url


def _file_name(wheel: dict[str, Any]) -> str:
    return unquote(urlsplit(_url(wheel)).path.rpartition("/")[2])


def _run(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(
        command, input=given, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode == 0:
        return done.stdout
    if "No solution found" in done.stderr:
        raise NoWheels(done.stderr[done.stderr.index("No solution found") :].split("\n\n")[0])
    sys.exit(f"{done.stderr.strip()}\nThe kit was not built. Building it needs the internet.")


def fill(wheels: Wheelhouse, wheel: Path, pythons: list[str]) -> dict[str, list[str]]:
    """Returns the Python versions that are served on each platform."""
    served: dict[str, list[str]] = {name: [] for name in PLATFORMS}
    for name, platform in PLATFORMS.items():
        for python in pythons:
            target = Target(platform, python)
            try:
                wheels.add_dependencies(wheel, target)
            except NoWheels as why:
                print(f"Left out: {name}, Python {python}. uv says:\n{why}", file=sys.stderr)
            else:
                wheels.check(wheel, target)
                served[name].append(python)
        print(_line(name, served[name]), flush=True)
    return served


def _line(platform: str, pythons: list[str]) -> str:
    return f"    {platform:<18}Python {', '.join(pythons) or '(none)'}"


def make_archive(
    archive: Archive, wheels: Wheelhouse, venv: Path, channel: str, into: Path
) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, archive.name)
        what = [archive.conda_platform, archives.PYTHON, str(folder / "python")]
        fetch = [str(python_in(venv)), "-m", "tools.conda_python", "--channel", channel, *what]
        if subprocess.call(fetch, cwd=CHECKOUT):
            sys.exit(
                f"The kit has install.py, but no {archive.file_name}. "
                "If you use a mirror of conda-forge, give its URL with --channel."
            )
        archives.trim(folder / "python")
        wheels.install(Target(archive.uv_platform, archives.PYTHON), archive.libraries(folder))
        archives.add_program(archive, folder, next(venv.glob("**/site-packages/distlib/t64.exe")))
        return archives.pack(archive, folder, into)


def build(kit: Path, channel: str = "conda-forge") -> None:
    """An older kit there is replaced, once the new one's wheels are all here."""
    if kit.exists() and not _is_replaceable(kit):
        sys.exit(f"{kit} holds files that are no part of a kit. Name a new folder.")
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    pythons = [
        each.removeprefix(_CLASSIFIER)
        for each in settings["project"]["classifiers"]
        if f"{_CLASSIFIER}3." in each
    ]
    kit.mkdir(parents=True, exist_ok=True)
    print(f"Building the kit in {kit} ...", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        venv, draft = Path(scratch, "venv"), Path(scratch, "wheels")
        make_venv(venv)
        pip_install(venv, *settings["dependency-groups"]["kit"])
        wheels = Wheelhouse(draft, python_in(venv))
        served = fill(wheels, wheels.add_project(CHECKOUT), pythons)
        if not any(served.values()):
            sys.exit("The kit was not built: no platform has all the wheels that it needs.")
        wheels.add_pip(pythons[0])
        _lay_out(kit, draft, served)
        for archive in ARCHIVES:
            if sys.platform == "win32" and not archive.is_for_windows:
                print(f"Left out: {archive.file_name}. Windows cannot keep its links and modes.")
                continue
            made = make_archive(archive, wheels, venv, channel, Path(scratch))
            print(f"    {made.name:<30}{made.stat().st_size / 1e6:.0f} MB", flush=True)
            shutil.copyfile(made, kit / made.name)
    megabytes = sum(file.stat().st_size for file in kit.rglob("*")) / 1e6
    print(f"Done: {megabytes:.0f} MB. Copy the folder to a USB stick; README.txt is for guests.")


def _is_replaceable(kit: Path) -> bool:
    """Whether it holds nothing but a kit's own files, and those that a desktop hides there."""
    ours = {kit / "README.txt", kit / "install.py", kit / "wheels", *kit.glob("wheels/*.whl")}
    ours |= {kit / archive.file_name for archive in ARCHIVES}
    there = {*kit.glob("[!.]*"), *kit.glob("wheels/[!.]*")}
    is_kit = any(kit.glob("wheels/p2pcards-*.whl"))
    return kit.is_dir() and (not there or (is_kit and there <= ours))


def _lay_out(kit: Path, wheels: Path, served: dict[str, list[str]]) -> None:
    fresh = {wheel.name for wheel in wheels.iterdir()}
    (kit / "wheels").mkdir(exist_ok=True)
    # Ours goes first: it marks the folder as a kit, even if the copy is cut short.
    for name in sorted(fresh, key=lambda name: not name.startswith("p2pcards-")):
        shutil.copyfile(wheels / name, kit / "wheels" / name)
    for wheel in list(kit.glob("wheels/*.whl")):
        if wheel.name not in fresh:
            wheel.unlink()
    for archive in ARCHIVES:
        (kit / archive.file_name).unlink(missing_ok=True)
    shutil.copyfile(Path(__file__).with_name("kit_installer.py"), kit / "install.py")
    lines = "\n".join(_line(name, pythons) for name, pythons in served.items())
    (kit / "README.txt").write_text(_README.format(served=lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build a folder that installs with no network.")
    parser.add_argument("folder", nargs="?", type=Path, default=CHECKOUT / "dist" / "kit")
    parser.add_argument("--channel", default="conda-forge", help="or the URL of a mirror of it")
    asked = parser.parse_args()
    try:
        build(asked.folder.resolve(), asked.channel)
    except NoWheels as why:
        sys.exit(f"{why}\nThe kit was not built: a wheel that it needs could not be had.")
    except OSError as error:
        sys.exit(f"{error}\nThe kit was not built. Check that the disk has room and is writable.")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
