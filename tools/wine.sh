#!/usr/bin/env bash
# Runs this checkout as a Windows program, under Wine on Linux x86-64. Tried with Wine 8.
#   wine.sh setup            fetch Windows's Python and wheels, unless they are up to date
#   wine.sh run ARGS...      p2pcards ARGS, through pipes
#   wine.sh play ARGS...     p2pcards play ARGS, drawn in this terminal
#   wine.sh test ARGS...     pytest ARGS
#   wine.sh python ARGS...   python.exe ARGS
#   wine.sh linux COMMAND... a Linux command that can start Windows programs and meet them
#   wine.sh adapt FOLDER     make the libraries in a site-packages folder work under Wine
# Each call has its own Wine server, in a network namespace that has only loopback.
# All is kept in build/wine, or in $WINE_FOLDER. Every workaround for Wine belongs in this file.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
folder=$(realpath -m "${WINE_FOLDER:-$checkout/build/wine}")
export WINDOWS_PYTHON=$folder/python/python.exe LANG=C.UTF-8 WINEDEBUG=-all
# No wbemprox: Python asks WMI for platform.system(), which aborts Wine 8.
# No mountmgr: it is asked about each file that Python imports, which doubles the time to start.
# No explorer: without mountmgr it hangs, and so does any program that starts it, as uv does.
# Microsoft's C runtime, which comes with this Python: Wine's sets no errno when a lock is held.
export WINEDLLOVERRIDES="mscoree,mshtml,wbemprox,mountmgr.sys,explorer.exe,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b"
unset PYTHONDONTWRITEBYTECODE DISPLAY WAYLAND_DISPLAY
isolated=(unshare --net --map-root-user)

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

setup() {
    for program in wine wineserver x86_64-w64-mingw32-ld ip unshare; do
        command -v $program >/dev/null || fail "There is no $program here. On Debian, run:" \
            "sudo apt install wine wine64 binutils-mingw-w64-x86-64 iproute2"
    done
    "${isolated[@]}" true || fail "This user may not make a network namespace. Run it as root."
    cd "$checkout"
    local wanted
    wanted=$(cat pyproject.toml tools/{wine.sh,archives.py,conda_python.py} - <<<"$PWD" | sha256sum)
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$wanted" ] || return 0
    echo "Setting up $folder ..." >&2
    rm -rf "$folder"/{installed,python,prefix}
    install_python
    make_prefix
    echo "$wanted" >"$folder/installed"
}

install_python() {
    local bin=${VENV:-.venv}/bin site=$folder/python/Lib/site-packages version
    version=$("$bin/python" -c 'from tools.archives import PYTHON; print(PYTHON)')
    "$bin/uv" venv -q --clear --python "$bin/python" "$folder/tools"
    "$bin/uv" pip install -q --python "$folder/tools" --group kit
    "$folder/tools/bin/python" -m tools.conda_python win-64 "$version" "$folder/python"

    "$bin/uv" pip install -q --python "$bin/python" --link-mode copy --target "$site" \
        --python-platform x86_64-pc-windows-msvc --python-version "$version" \
        --only-binary :all: --no-binary p2pcards '.[dev]' pip pytest-timeout
    rm -rf "$site"/p2pcards{,_cli,_protocol}  # its metadata stays; the code is the checkout's
    printf 'Z:%s\n' "$checkout" "$checkout/cli" "$checkout/protocol" >"$site/checkout.pth"
    adapt "$site"
}

adapt() {
    # Wine (8 and 10) lacks this ioctl, which trio uses once, in a check at its start.
    sed -i 's/which=WSAIoctls.SIO_BSP_HANDLE_SELECT/which=WSAIoctls.SIO_BASE_HANDLE/' \
        "$1/trio/_core/_io_windows.py"
    # Wine 8 aborts in CopyFile2, which shutil uses if it is there.
    echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' >"$1/wine.pth"
    # Without wbemprox, asking WMI takes a second to fail.
    echo 'import sys; sys.modules["_wmi"] = None' >>"$1/wine.pth"
}

make_prefix() {
    cd "$folder"
    WINEPREFIX=$folder/prefix "${isolated[@]}" \
        sh -c 'wine wineboot -i; wine winecfg -v win10; wineserver -w' 2>/dev/null
    # Wine 8 lacks ProcessPrng, which every wheel built with Rust imports. Forward it.
    printf '%s\n' '.globl DllMain' "DllMain: movl \$1,%eax" ret | x86_64-w64-mingw32-as -o prng.o
    printf '%s\n' 'LIBRARY bcryptprimitives.dll' EXPORTS \
        'ProcessPrng = advapi32.SystemFunction036' >prng.def
    x86_64-w64-mingw32-ld --shared -e DllMain prng.o prng.def \
        -o prefix/drive_c/windows/system32/bcryptprimitives.dll
}

# Wine's server makes the sockets, so each network namespace needs its own server and prefix.
start_wine() {
    [ -e "$folder/installed" ] || fail "Run this first: $0 setup"
    ip link set lo up
    WINEPREFIX=$(mktemp -d "$folder/machine.XXXXXX")
    export WINEPREFIX PYTHONPYCACHEPREFIX=$folder/bytecode
    trap 'wineserver -k || true; wineserver -w; rm -rf "$WINEPREFIX"' EXIT
    cp -a "$folder"/prefix/{*.reg,.update-timestamp,dosdevices} "$WINEPREFIX"
    ln -s "$folder/prefix/drive_c" "$WINEPREFIX/drive_c"
    wineserver -p
    wine wineboot </dev/null >/dev/null 2>&1  # or Wine's services would hold our pipes open
}

# Under Wine 8, Python cannot start if its output is a Unix file. A pipe is fine.
python() {
    { wine "$WINDOWS_PYTHON" "$@" 2>&1 >&3 3>&- | cat >&2; } 3>&1 | cat
}

# Wine's console ignores escape sequences, so output goes straight to the Unix terminal.
# Keys, console modes and the size still come through Windows's console API.
# urwid must ask the terminal nothing: Wine's console would turn the answers into key presses.
play() {
    TERMINAL=Z:$(tty) wine "$WINDOWS_PYTHON" -c '
import io, os, sys

class Terminal(io.FileIO):
    def isatty(self): return True
    def fileno(self): return 1

terminal = io.BufferedWriter(Terminal(os.environ["TERMINAL"], "w"))
sys.stdout = io.TextIOWrapper(terminal, "utf-8", line_buffering=True)
from urwid.display.raw import Screen
Screen._is_real_terminal = lambda _: False
from p2pcards_cli.main import main
main()' play "$@"
}

# A Dask cluster never starts under Wine 8, with or without p2pcards.
run_tests() {
    cd "$checkout"
    python -u -m pytest -p no:cacheprovider --timeout 600 "$@" \
        --deselect tests/arena/test_workers.py::test_a_dask_cluster_gives_the_same_results
}

case ${1:-} in
    setup) setup ;;
    adapt) adapt "$2" ;;
    run | play | test | python | linux) exec "${isolated[@]}" bash "$0" "isolated-$1" "${@:2}" ;;
    isolated-run) start_wine; python -m p2pcards_cli "${@:2}" ;;
    isolated-play) start_wine; play "${@:2}" ;;
    isolated-test) start_wine; run_tests "${@:2}" ;;
    isolated-python) start_wine; python "${@:2}" ;;
    isolated-linux) start_wine; "${@:2}" ;;
    *) sed -n '2,11s/^# //p' "$0"; exit 2 ;;
esac
