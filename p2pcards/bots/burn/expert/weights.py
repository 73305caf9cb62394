"""The file that `train` writes and the expert reads. It holds numbers, and never code."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.base.words import Problem, Words
from p2pcards.bots.burn.expert.features import INPUTS
from p2pcards.bots.burn.expert.network import Layers
from p2pcards.bots.core.learning import Point, Table

FORMAT = "p2pcards-expert"
VERSION = 1
MOST_BYTES = 16 * 1024 * 1024
SHIPPED = Path(__file__).with_name("expert.weights")
_NUMBER = np.dtype("<f4")


class BadWeights(Problem):
    """A file is not one that `train` wrote, or cannot be read or written."""


class _Header(Struct):
    format: str
    version: int


class Weights(_Header):
    table: Table | None
    """What it was trained for, or None for a mix of tables."""
    curve: list[Point]
    matrices: list[bytes]

    @classmethod
    def of(cls, table: Table | None, curve: list[Point], layers: Layers) -> "Weights":
        matrices = [layer.astype(_NUMBER).tobytes() for layer in layers]
        return cls(FORMAT, VERSION, table, curve, matrices)

    def layers(self) -> Layers:
        """Unpack the matrices. Raises ValueError unless they make a network."""
        layers, width = [], INPUTS
        for matrix in self.matrices:
            layers.append(np.frombuffer(matrix, _NUMBER).astype(np.float32).reshape(-1, width + 1))
            width = len(layers[-1])
        if width != 1 or not all(layer.size and (abs(layer) < 1e4).all() for layer in layers):
            raise ValueError("These matrices make no network.")
        return layers


def write_weights(path: Path, weights: Weights) -> None:
    """Replace the file in one step. Raises BadWeights."""
    try:
        write_whole(path, msgspec.msgpack.encode(weights))
    except OSError as error:
        raise BadWeights(
            Words(
                "Cannot save to {path}: {reason}. Check its folder, or write to another file.",
                path=str(path),
                reason=error.strerror,
            )
        ) from None


def read_weights(path: Path) -> Weights:
    """Read and check a file. Raises BadWeights."""
    try:
        data = read_at_most(path, MOST_BYTES)
        header = msgspec.msgpack.decode(data, type=_Header)
        if header.format != FORMAT:
            raise ValueError(header.format)
        if header.version > VERSION:
            raise BadWeights(
                Words("{path} was trained by a later p2pcards. Upgrade to use it.", path=str(path))
            )
        weights = msgspec.msgpack.decode(data, type=Weights)
        weights.layers()
    except OSError as error:
        raise BadWeights(
            Words("Cannot read {path}: {reason}.", path=str(path), reason=error.strerror)
        ) from None
    except (ValueError, RecursionError, msgspec.MsgspecError):
        raise BadWeights(
            Words(
                "{path} is not a trained expert, or it is damaged. p2pcards train makes one.",
                path=str(path),
            )
        ) from None
    return weights


@cache
def shipped_layers() -> Layers:
    return read_weights(SHIPPED).layers()
