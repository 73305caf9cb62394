"""Fetches conda-forge's CPython for any platform, as a folder that runs wherever it is put.

The packages are unpacked and not installed. Installing would write this machine's paths into them,
and so break macOS's signatures. Run this with pyproject.toml's `kit` group installed.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

# The oldest systems that are served: the same as the wheels are chosen for.
_SYSTEMS = {
    "linux-64": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "osx-arm64": {"__unix": "0", "__osx": "13"},
    "win-64": {"__win": "10"},
}
# For parts of the standard library that a card game does not use, and for compiling extensions.
_UNUSED = {
    "ca-certificates",
    "ld_impl_linux-64",
    "libsqlite",
    "ncurses",
    "readline",
    "tk",
    "tzdata",
}


def needed(depends: Mapping[str, Iterable[str]]) -> set[str]:
    """Python, and the packages that it reaches by way of no unused one."""
    found, waiting = set(), ["python"]
    while waiting:
        name = waiting.pop()
        if name in depends and name not in found and name not in _UNUSED:
            found.add(name)
            waiting.extend(depends[name])
    return found


def merge(package: Path, folder: Path) -> None:
    """Move an unpacked package's files into the folder, and its licences under `licenses`."""
    if (licenses := package / "info/licenses").exists():
        shutil.copytree(licenses, folder / "licenses" / package.name)
    shutil.rmtree(package / "info")
    shutil.copytree(package, folder, symlinks=True, dirs_exist_ok=True)


async def fetch(channel: str, platform: str, version: str, folder: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(oldest), rattler.BuildString("0")
        )
        for name, oldest in _SYSTEMS[platform].items()
    ]
    # Naming the ABI keeps out the free-threaded build.
    specs = [f"python {version}.*", f"python_abi {version}.* *_cp{version.replace('.', '')}"]
    solved = await rattler.solve(
        [channel], specs, platforms=[platform, "noarch"], virtual_packages=system
    )
    records = {record.name.normalized: record for record in solved}
    depends = {
        name: [spec.split()[0] for spec in record.depends] for name, record in records.items()
    }
    client = rattler.Client()
    with tempfile.TemporaryDirectory() as scratch:
        for name in sorted(needed(depends)):
            package = Path(scratch, name)
            await download_and_extract(client, records[name].url, package, records[name].sha256)
            merge(package, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fetch CPython for a platform.")
    parser.add_argument("platform", choices=_SYSTEMS)
    parser.add_argument("version")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--channel", default="conda-forge")
    asked = parser.parse_args()
    try:
        asyncio.run(fetch(asked.channel, asked.platform, asked.version, asked.folder))
    except Exception as error:  # rattler's have no base class of their own
        sys.exit(f"Could not fetch Python for {asked.platform} from {asked.channel}: {error}")


if __name__ == "__main__":
    main()
