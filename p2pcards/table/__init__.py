"""A table as pure state machines: messages and times go in, effects come out."""
