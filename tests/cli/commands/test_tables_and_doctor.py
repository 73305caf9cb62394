"""`tables` and `doctor`, against real peers on loopback."""

import json
import signal
import socket
import subprocess
import sys
from ipaddress import IPv4Interface

import pytest
import trio
from typer.testing import CliRunner

from p2pcards.net.addresses import Interface, interfaces
from p2pcards.net.mesh.own_hello import Description
from p2pcards.store.home import data_folder
from p2pcards_cli.main import build_app
from tests.net.meshes import LOOPBACK, black_holes, closed_port, open_room


async def command(name, *arguments):
    app = build_app((name,))
    return await trio.to_thread.run_sync(CliRunner().invoke, app, [name, *map(str, arguments)])


async def output_with(wanted, *arguments):
    """A busy machine may miss an advert in one short wait."""
    with trio.fail_after(60):
        while True:
            result = await command(*arguments, "--wait", 0.3)
            if wanted in result.output:
                return result


async def test_tables_prints_one_line_for_a_table():
    async with open_room() as room:
        ann = await room.start(discovery=True, code="red fox")
        ann.mesh.describe(Description("egyptian", "playing", 3))
        result = await output_with(room.table, "tables", "--json", "--table", room.table.upper())
        assert json.loads(result.stdout) == {
            "table": room.table,
            "game": "egyptian",
            "phase": "playing",
            "players": 3,
            "address": ann.address,
            "locked": True,
        }
        row = (await command("tables", "--connect", ann.address)).stdout.splitlines()[1]
        assert row.split("  ")[:2] == [room.table, "Egyptian World"]
        assert row.endswith(f"{ann.address}  needs --code")
        assert ann.changes == ann.notices == []


async def test_tables_says_when_nothing_answers_at_an_address(monkeypatch):
    monkeypatch.setattr("p2pcards.net.network.CONNECT_PATIENCE_S", 2.0)
    with closed_port() as port:
        result = await command("tables", "--json", "--connect", f"{LOOPBACK}:{port}")
    assert (result.exit_code, result.stdout) == (3, "")
    assert "Nothing listens" in result.stderr


@pytest.mark.parametrize("wait", ["-1", "nan", "1e9"])
async def test_an_impossible_wait_is_wrong_usage(wait):
    assert (await command("tables", "--wait", wait)).exit_code == 2


async def test_doctor_shows_each_peer_with_its_version(monkeypatch):
    async with open_room() as room:
        ann = await room.start(discovery=True)
        seen = f"ok       {ann.address}, at table {room.table}, answers and runs p2pcards"
        await output_with(seen, "doctor")
        ours = f"Port {ann.mesh.port} is open at table {room.table}"
        await output_with(ours, "doctor", "--port", ann.mesh.port)
        monkeypatch.setattr("p2pcards.net.mesh.own_hello.VERSION", 0)
        assert (await output_with("They must upgrade", "doctor")).exit_code == 1


async def test_doctor_names_a_router_that_drops_multicast(monkeypatch):
    monkeypatch.setattr("zeroconf._core.async_send_with_transport", lambda *_: None)
    async with open_room() as room:
        ann, quiet = await room.start(discovery=True), await room.start()
        cause = f"{ann.address} answers, but its advert does not arrive: the router drops multicast"
        addresses = ("--connect", ann.address, "--connect", quiet.address)
        result = await output_with(cause, "doctor", *addresses)
        assert result.exit_code == 1
        assert f"Join it with --connect {ann.address}" in result.stdout
        await output_with(f"{quiet.address} does not advertise itself", "doctor", *addresses)


async def test_both_say_when_an_advertised_table_does_not_answer(monkeypatch):
    async with open_room() as room:
        ann = await room.start(discovery=True)
        black_holes(monkeypatch).add(ann.mesh.port)
        advertised = f"Table {room.table} is advertised at {ann.address}, but "
        assert (await output_with(advertised + "does not answer", "doctor")).exit_code == 1
        result = await output_with(advertised + "cannot be reached", "tables", "--json")
        assert room.table not in result.stdout


async def test_doctor_finds_a_port_in_use_and_a_folder_that_cannot_be_written():
    data_folder().touch()
    with socket.create_server((LOOPBACK, 0)) as taken:
        result = await command("doctor", "--wait", 0, "--port", port := taken.getsockname()[1])
    assert result.exit_code == 1
    assert f"PROBLEM  Port {port} is in use" in result.stdout
    assert "PROBLEM  Cannot write in the data folder" in result.stdout


async def test_doctor_names_a_hotspot_that_gives_only_ipv6(monkeypatch):
    mac = [Interface("en0", IPv4Interface("192.0.0.2/32")), *interfaces(LOOPBACK)]
    monkeypatch.setattr("p2pcards.peer.doctor.interfaces", lambda _: mac)
    monkeypatch.setattr("p2pcards.peer.doctor.is_loopback", lambda _: False)
    result = await command("doctor", "--wait", 0)
    assert result.exit_code == 1
    assert "PROBLEM  This network gives only IPv6 addresses" in result.stdout
    assert "en0" not in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_ends_doctor_with_no_traceback():
    doctor = [sys.executable, "-m", "p2pcards_cli", "doctor", "--wait", "60"]
    with subprocess.Popen(doctor, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        next(line for line in process.stdout if b"Multicast" in line)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 130)
