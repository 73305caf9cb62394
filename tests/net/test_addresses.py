from types import SimpleNamespace
from unittest.mock import Mock

import ifaddr
import psutil
import pytest

from p2pcards.net.addresses import (
    IPV6_ONLY,
    can_dial,
    choose_interface,
    interfaces,
    own_addresses,
    parse_endpoint,
    why_offline,
)
from p2pcards.net.errors import BadOption


@pytest.fixture
def machine(monkeypatch):
    def with_devices(down=(), **devices):
        states = {name: SimpleNamespace(isup=name not in down) for name in devices}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)])
            for name, (ip, prefix) in devices.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return with_devices


def test_the_lan_comes_before_bridges_and_tunnels(machine):
    machine(
        lo=("127.0.0.1", 8),
        docker0=("172.17.0.1", 16),
        corp=("100.64.0.7", 32),
        eth1=("169.254.3.3", 16),
        six=(("fe80::1", 0, 0), 64),
        wlan0=("10.0.0.5", 24),
    )
    assert own_addresses(interfaces()) == ("10.0.0.5", "169.254.3.3", "100.64.0.7", "172.17.0.1")
    assert own_addresses(interfaces("172.17.0.1")) == ("172.17.0.1",)


def test_an_interface_that_is_down_is_left_out(machine):
    machine(down=["eth0"], eth0=("192.168.1.4", 24), wlan0=("10.0.0.5", 24))
    assert own_addresses(interfaces()) == ("10.0.0.5",)


def test_a_bridge_comes_last_however_homely_its_address(machine):
    machine(virbr0=("192.168.122.1", 24), corp=("100.64.0.7", 32), wlan0=("10.0.0.5", 16))
    assert own_addresses(interfaces()) == ("10.0.0.5", "100.64.0.7", "192.168.122.1")


def test_a_laptop_s_own_hotspot_is_a_lan(machine):
    devices = {
        "VirtualBox Host-Only Ethernet Adapter": ("192.168.56.1", 24),
        "Microsoft Wi-Fi Direct Virtual Adapter": ("192.168.137.1", 24),
    }
    machine(**devices)
    assert own_addresses(interfaces())[0] == "192.168.137.1"


@pytest.mark.parametrize(
    ("device", "address"),
    [("bridge100", "192.168.2.1"), ("wlp3s0", "10.42.0.1"), ("Wi-Fi Direct", "192.168.137.1")],
    ids=["macOS", "Linux", "Windows"],
)
def test_a_laptop_s_own_hotspot_comes_before_the_network_that_it_shares(machine, device, address):
    machine(en0=("192.168.1.4", 24), **{device: (address, 24)})
    assert own_addresses(interfaces()) == (address, "192.168.1.4")


def test_a_bridge_for_containers_is_no_hotspot(machine):
    machine(cni0=("10.42.0.1", 24), bridge100=("192.168.64.1", 24), en0=("10.0.0.5", 16))
    assert own_addresses(interfaces())[0] == "10.0.0.5"


def test_an_address_that_stands_in_for_ipv6_is_not_offered_and_is_named_as_the_cause(machine):
    machine(lo0=("127.0.0.1", 8), en0=("192.0.0.2", 32))
    assert own_addresses(interfaces()) == ("127.0.0.1",)
    assert why_offline(interfaces()) == IPV6_ONLY
    machine(en0=("192.0.0.2", 32), en5=("10.0.0.5", 24))
    assert (own_addresses(interfaces()), why_offline(interfaces())) == (("10.0.0.5",), None)


@pytest.mark.parametrize(
    "error",
    [
        OSError(6, "Device not configured"),
        RuntimeError("GetAdaptersAddresses() syscall failed."),
        psutil.AccessDenied(),
        UnicodeError(),
    ],
)
def test_the_last_list_stands_while_the_system_fails_to_give_one(machine, monkeypatch, error):
    machine(wlan0=("10.0.0.5", 24))
    before = interfaces()
    monkeypatch.setattr(psutil, "net_if_stats", Mock(side_effect=error))
    assert interfaces() == before != []


def test_a_machine_on_no_network_gives_loopback(machine):
    machine(lo=("127.0.0.1", 8))
    assert own_addresses(interfaces()) == ("127.0.0.1",)


def test_an_interface_is_chosen_by_address_or_by_name(machine):
    machine(lo=("127.0.0.1", 8), wlan0=("10.0.0.5", 24))
    typed = [None, "", "0.0.0.0", " 10.0.0.5", "wlan0", "localhost"]
    meant = [None, None, None, "10.0.0.5", "10.0.0.5", "127.0.0.1"]
    assert [choose_interface(text) for text in typed] == meant
    with pytest.raises(BadOption, match=r"one of these: 10\.0\.0\.5, 127\.0\.0\.1"):
        choose_interface("10.0.0.6")


@pytest.mark.parametrize("typed", ["Wi-Fi", "wi-fi", "Intel(R) Wireless-AC 9560"])
def test_on_windows_an_interface_is_also_chosen_by_its_connections_name(typed, monkeypatch):
    adapters = [
        ifaddr.Adapter("{1}", "Realtek PCIe GbE", [ifaddr.IP("192.168.1.5", 24, "以太网")]),
        ifaddr.Adapter("{2}", "Intel(R) Wireless-AC 9560", [ifaddr.IP("10.0.0.5", 24, "Wi-Fi")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [choose_interface(typed), choose_interface("以太网")] == ["10.0.0.5", "192.168.1.5"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("192.168.1.20", "192.168.1.20:47620"),
        (" 192.168.1.20:5000\r\n", "192.168.1.20:5000"),
        ("１９２。１６８。１。２０：５０００", "192.168.1.20:5000"),
        ("anns-laptop.local", "anns-laptop.local:47620"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, meant):
    assert str(parse_endpoint(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["", ":5", "a:", "a:0", "a:65536", "a b", "47620", "10.0.1", "1.2.3.256", "[::1]:5"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadOption, match="is not an address"):
        parse_endpoint(typed)


@pytest.mark.parametrize("address", ["0.0.0.0", "224.0.0.251", "255.255.255.255", "a.name", "::1"])
def test_another_peer_cannot_point_us_at_what_is_not_one_machine(address):
    assert not can_dial(address)
