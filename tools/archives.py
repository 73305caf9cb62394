"""The kit's archives for guests with no Python: CPython, the wheels, and a program to start."""

import io
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import NamedTuple

PYTHON = "3.13"
MAX_MEGABYTES = 70

# Of use only to those who compile against Python or debug it. Linux's has its library built in.
_UNUSED = (
    "**/__pycache__",
    "**/*.a",
    "**/*.lib",
    "**/*.pdb",
    "**/include",
    "[Ll]ib/**/idlelib",
    "lib/libpython3*.so*",
    "share/doc",
    "share/man",
)
_SHELL_SCRIPT = f"""\
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
exec "$here/python/bin/python{PYTHON}" -I "$here/python/start.py" "$@"
"""


class Archive(NamedTuple):
    """One platform's archive, with that platform as conda and uv name it."""

    name: str
    conda_platform: str
    uv_platform: str

    @property
    def is_for_windows(self) -> bool:
        return self.conda_platform.startswith("win")

    @property
    def file_name(self) -> str:
        return self.name + (".zip" if self.is_for_windows else ".tar.gz")

    def libraries(self, folder: Path) -> Path:
        """Where the wheels go, in the folder that is packed."""
        standard = "Lib" if self.is_for_windows else f"lib/python{PYTHON}"
        return folder / "python" / standard / "site-packages"


WINDOWS = Archive("p2pcards-windows-x64", "win-64", "x86_64-pc-windows-msvc")
MACOS = Archive("p2pcards-macos-arm64", "osx-arm64", "aarch64-apple-darwin")
LINUX = Archive("p2pcards-linux-x64", "linux-64", "x86_64-manylinux_2_28")
ARCHIVES = (WINDOWS, MACOS, LINUX)


def trim(python: Path) -> None:
    for pattern in _UNUSED:
        for path in list(python.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def add_program(archive: Archive, folder: Path, windows_launcher: Path) -> None:
    """Add what a guest starts. It finds Python beside itself, wherever the folder is put."""
    start = Path(__file__).with_name("archive_start.py")
    if archive.is_for_windows:
        # As pip makes commands. A batch file would let cmd.exe loose on the arguments.
        script = io.BytesIO()
        with zipfile.ZipFile(script, "w") as packed:
            packed.write(start, "__main__.py")
        shebang = b"#!<launcher_dir>\\python\\python.exe -I\r\n"
        program = windows_launcher.read_bytes() + shebang + script.getvalue()
        (folder / "p2pcards.exe").write_bytes(program)
    else:
        shutil.copyfile(start, folder / "python/start.py")
        (folder / "p2pcards").write_text(_SHELL_SCRIPT, encoding="utf-8", newline="\n")
        (folder / "p2pcards").chmod(0o755)


def pack(archive: Archive, folder: Path, into: Path) -> Path:
    """Exits if it is too large to hand round."""
    path = into / archive.file_name
    if archive.is_for_windows:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            # With no top folder, since Explorer's "Extract All" makes one.
            for file in sorted(folder.rglob("*")):
                packed.write(file, file.relative_to(folder))
    else:
        with tarfile.open(path, "w:gz", compresslevel=6) as tar:
            tar.add(folder, archive.name, filter=_without_owner)
    if (megabytes := path.stat().st_size / 1e6) >= MAX_MEGABYTES:
        sys.exit(f"{path.name} is {megabytes:.0f} MB, and must stay under {MAX_MEGABYTES} MB.")
    return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
