"""Seats for browsers: a web server inside a peer, and the page that it serves."""
