"""What the benchmarks share: a delaying link, players with known habits, baselines and tables."""

from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
