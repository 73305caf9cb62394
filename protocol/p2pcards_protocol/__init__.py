"""What peers say to each other, with no I/O and no knowledge of any game. See SPEC.md."""
