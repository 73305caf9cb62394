"""The party kit, built by the real uv and pip from a small index of made-up wheels on disk."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pip
import pytest

from tools import kit, kit_installer
from tools.kit import NoWheels, Target, Wheelhouse


def make_wheel(folder, name, version="1", tag="py3-none-any", needs=()):
    """Its command, if it is installed, prints its name and version."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-{version}-{tag}.whl"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    about = {
        "METADATA": "\n".join(metadata + [f"Requires-Dist: {each}" for each in needs]),
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}",
        "entry_points.txt": f"[console_scripts]\n{name} = {name}:main",
        "RECORD": "",
    }
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}.py", f"def main(): print('{name} {version}')")
        for file, text in about.items():
            wheel.writestr(f"{name}-{version}.dist-info/{file}", text and text + "\n")
    return path


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Adds a wheel to the only index that pip and uv know."""
    index = tmp_path / "index"
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index.as_uri())
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("UV_DEFAULT_INDEX", index.as_uri())

    def publish(name, **details):
        wheel = make_wheel(index / name, name, **details)
        with (index / name / "index.html").open("a") as page:
            page.write(f'<a href="{wheel.name}">{wheel.name}</a>\n')
        return wheel.name

    return publish


def test_each_target_gets_its_own_wheels_and_markers(publish, tmp_path, monkeypatch, capsys):
    platforms = ("Linux, Arm", "Windows, x86-64")
    monkeypatch.setattr(kit, "PLATFORMS", {name: kit.PLATFORMS[name] for name in platforms})
    publish("compiled", version="2", tag="cp312-cp312-macosx_11_0_arm64")
    wanted = {
        publish("compiled", version="2", tag="cp312-cp312-manylinux_2_26_aarch64"),
        publish("compiled", tag="cp311-cp311-win_amd64"),
        publish("compiled", tag="cp312-cp312-win_amd64"),
        publish("console"),
    }
    wheels = Wheelhouse(tmp_path / "wheels", Path(sys.executable))
    ours = make_wheel(wheels.folder, "p2pcards", needs=["compiled", "console; os_name == 'nt'"])

    served = kit.fill(wheels, ours, ["3.11", "3.12"])

    assert served == {"Linux, Arm": ["3.12"], "Windows, x86-64": ["3.11", "3.12"]}
    assert "Left out: Linux, Arm, Python 3.11" in capsys.readouterr().err
    assert {wheel.name for wheel in wheels.folder.iterdir()} == {ours.name, *wanted}
    libraries = tmp_path / "archive"
    wheels.install(Target(kit.PLATFORMS["Windows, x86-64"], "3.12"), libraries)
    installed = {path.name for path in libraries.glob("[!.]*") if path.suffix != ".dist-info"}
    assert installed == {"p2pcards.py", "compiled.py", "console.py"}
    next(wheels.folder.glob("console-*")).unlink()
    with pytest.raises(NoWheels, match="console"):
        wheels.check(ours, Target(kit.PLATFORMS["Windows, x86-64"], "3.11"))


@pytest.mark.parametrize("file", ["README.txt", "photos/party.jpg", "wheels/other-1-any.whl"])
def test_no_kit_is_built_over_other_files(file, tmp_path):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).touch()
    with pytest.raises(SystemExit, match="Name a new folder"):
        kit.build(tmp_path)


def test_a_guest_installs_and_a_kit_that_falls_short_spoils_nothing(tmp_path):
    stick, app = tmp_path / "USB stick", tmp_path / "my app"
    make_wheel(stick / "wheels", "p2pcards", needs=["library"])
    library = make_wheel(stick / "wheels", "library")
    # Python runs a folder as it does a wheel, and far sooner, since this one is compiled.
    shutil.copytree(Path(pip.__file__).parent, stick / "wheels/pip-1-py3-none-any.whl/pip")
    shutil.copyfile(kit_installer.__file__, stick / "install.py")
    install = [sys.executable, stick / "install.py", app]
    command = app / kit_installer.SCRIPTS / "p2pcards"

    done = subprocess.run(install, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert str(command) in done.stdout

    library.unlink()
    done = subprocess.run(install, capture_output=True, text=True)
    assert done.returncode == 1
    assert "This kit cannot serve Python" in done.stderr
    assert subprocess.check_output([command], text=True) == "p2pcards 1\n"


def test_a_guests_own_folder_is_not_cleared(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SystemExit, match="holds other files"):
        kit_installer.install(tmp_path)
    assert (tmp_path / "notes.txt").exists()


def test_a_guest_with_no_home_folder_is_asked_to_name_one(monkeypatch, tmp_path):
    installed = []
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)  # as it then does
    monkeypatch.setattr(kit_installer, "install", installed.append)
    monkeypatch.setattr(sys, "argv", ["install.py"])
    with pytest.raises(SystemExit, match="no home folder"):
        kit_installer.main()
    sys.argv.append(str(tmp_path))
    kit_installer.main()
    assert installed == [tmp_path.resolve()]
