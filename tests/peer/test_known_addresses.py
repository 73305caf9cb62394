from p2pcards.peer.known_addresses import WayBack


def test_a_peer_that_has_met_nobody_yet_keeps_the_addresses_that_it_had(tmp_path, monkeypatch):
    monkeypatch.setenv("P2PCARDS_HOME", str(tmp_path))
    way_back = WayBack(("127.0.0.1:1",), "Bo")
    way_back.remember(["127.0.0.1:2"])
    way_back.remember([])
    assert way_back.addresses() == ("127.0.0.1:1", "127.0.0.1:2")
