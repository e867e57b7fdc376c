"""Unpacks the cells of tile layers, never to more than the size that the layer declares."""

import base64
import sys
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...limits import LARGEST_FILE
from ..guards import check_count
from .model import Chunk, Map, MapLayer

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__: list[str] = []

_BYTES_A_CELL = 4
ID_BITS = 0x0FFFFFFF
"""The rest of a cell's 32 bits say how its tile is flipped."""


class CellReader:
    def __init__(self, tiled_map: Map) -> None:
        self._map = tiled_map
        self._unpacked = 0

    def read(self, layer: MapLayer) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        """The column and row of each cell that is not empty, and its tile id with the flip bits."""
        places, gids = [np.empty((0, 2), np.int64)], [np.empty(0, np.uint32)]
        filled = 0
        for chunk in self._chunks(layer):
            self._unpacked += chunk.width * chunk.height * _BYTES_A_CELL
            if self._unpacked > LARGEST_FILE:
                raise InputError(f"its tiles unpack to more than the limit of {LARGEST_FILE // 2**20} MB")
            cells = _decode(chunk, layer)
            check_count(filled := filled + int(np.count_nonzero(cells)), "tiles")
            used = np.flatnonzero(cells)
            used = used[cells[used] & ID_BITS != 0]
            places.append(np.column_stack([used % chunk.width + chunk.x, used // chunk.width + chunk.y]))
            gids.append(cells[used])
        return np.concatenate(places), np.concatenate(gids)

    def _chunks(self, layer: MapLayer) -> list[Chunk]:
        if layer.chunks is not None:
            return layer.chunks
        is_blank = not (layer.data.strip() if isinstance(layer.data, str) else layer.data)
        if is_blank and self._map.infinite:
            return []
        width = self._map.width if layer.width is None else layer.width
        height = self._map.height if layer.height is None else layer.height
        return [Chunk(width, height, [] if is_blank else layer.data)]


def _decode(chunk: Chunk, layer: MapLayer) -> NDArray[np.uint32]:
    count = chunk.width * chunk.height
    if layer.encoding not in ("csv", "base64"):
        raise InputError(f"its encoding {layer.encoding!r} is neither csv nor base64")
    if layer.encoding == "base64" and isinstance(chunk.data, str):
        data = _unpack(chunk.data, layer.compression or "", count * _BYTES_A_CELL)
        cells: NDArray[np.uint32] = np.frombuffer(data, "<u4", len(data) // _BYTES_A_CELL)
    else:
        cells = _numbers(chunk.data)
    if len(cells) != count:
        raise InputError(f"it has {len(cells):,} cells, but is said to be {chunk.width} by {chunk.height}")
    return cells


def _numbers(data: Any) -> NDArray[np.uint32]:
    try:
        if isinstance(data, str):
            data = np.loadtxt([data.replace("\n", " ").strip(" ,\t") or "-"], np.int64, delimiter=",", ndmin=1)
        numbers = np.array(data, np.int64)
        if numbers.ndim == 1 and (np.abs(numbers) < 2**32).all():
            return numbers.astype(np.uint32)  # some exporters write flipped tiles as negative numbers
    except (ValueError, TypeError, OverflowError):
        pass
    raise InputError("its cells are not all tile numbers")


def _unpack(text: str, compression: str, size: int) -> bytes:
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise InputError(f"its compression {compression!r} is not zlib, gzip or zstd")
    try:
        data = base64.b64decode(text)
        if compression:
            either_header = zlib.MAX_WBITS + 32
            stream = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(either_header)
            data = stream.decompress(data, size + 1)
            if len(data) <= size and not stream.eof:
                raise ValueError("it is cut short")
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise InputError(f"its {compression or 'base64'} data is damaged: {error}") from None
    if len(data) > size:
        raise InputError(f"its data unpacks past the limit of {size:,} bytes that its width and height set")
    return data
