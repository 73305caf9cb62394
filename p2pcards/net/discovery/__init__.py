"""Finding peers and tables on the LAN, by mDNS."""
