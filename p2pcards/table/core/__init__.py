"""What every part of a table shares: its context, effects, events, clock and options."""
