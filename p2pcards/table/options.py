"""A table's options: their defaults, how two sets merge, and where they differ."""

from msgspec.structs import replace

from p2pcards_protocol.lobby import Options

DEFAULTS = Options(
    game="burn",
    bots=(),
    pace_ms=700,
    quicken=False,
    practice=False,
    stand_in_s=30.0,
    turn_s=0.0,
    max_moves=10_000,
)
