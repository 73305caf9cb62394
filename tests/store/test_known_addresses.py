from p2pcards.store.known_addresses import KnownAddresses


def test_a_peer_that_has_met_nobody_yet_keeps_the_addresses_that_it_had(tmp_path, monkeypatch):
    monkeypatch.setenv("P2PCARDS_HOME", str(tmp_path))
    known_addresses = KnownAddresses(("127.0.0.1:1",), "Bo")
    known_addresses.remember(["127.0.0.1:2"])
    known_addresses.remember([])
    assert known_addresses.addresses() == ("127.0.0.1:1", "127.0.0.1:2")
