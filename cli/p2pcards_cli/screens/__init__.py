"""The full-screen client. Only `terminal` knows urwid; the rest paint on a `Sheet`."""
