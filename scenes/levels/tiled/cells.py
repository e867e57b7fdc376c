"""Unpacks the cells of tile layers, never to more than the size that the layer declares."""

import base64
import sys
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...formats.files import pieces
from ...model.errors import InputError
from ...model.limits import FILE_LIMIT, LARGEST_FILE, check_count
from .model import Chunk, Map, MapLayer

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


_BYTES_A_CELL = 4
_CELLS_AT_ONCE = 2**20
ID_BITS = 0x0FFFFFFF
"""The rest of a cell's 32 bits say how its tile is flipped."""


class Cells(NamedTuple):
    """A layer's cells at four bytes each, as the limit counts them. Only a solid layer needs more."""

    chunks: list[tuple[Chunk, NDArray[np.uint32]]]

    def gids(self) -> NDArray[np.uint32]:
        """The tile id, with the flip bits, of each cell that is not empty."""
        return np.concatenate([np.empty(0, np.uint32), *(cells[_used(cells)] for _, cells in self.chunks)])

    def places(self) -> NDArray[np.int64]:
        """The column and row of each of those."""
        places = [np.empty((0, 2), np.int64)]
        for chunk, cells in self.chunks:
            used = _used(cells)
            places.append(np.column_stack([used % chunk.width + chunk.x, used // chunk.width + chunk.y]))
        return np.concatenate(places)


def _used(cells: NDArray[np.uint32]) -> NDArray[np.intp]:
    used = np.flatnonzero(cells)
    return used[np.flatnonzero(cells[used] & ID_BITS)]


class CellReader:
    def __init__(self, tiled_map: Map) -> None:
        self._map = tiled_map
        self._unpacked = 0

    def read(self, layer: MapLayer) -> Cells:
        chunks, filled = [], 0
        for chunk in self._chunks(layer):
            self._unpacked += chunk.width * chunk.height * _BYTES_A_CELL
            if self._unpacked > LARGEST_FILE:
                raise InputError(f"its tiles unpack to more than {FILE_LIMIT}")
            runs = []
            for run in _decode(chunk, layer):
                check_count(filled := filled + int(np.count_nonzero(run)), "tiles")
                runs.append(run)
            chunks.append((chunk, runs[0] if len(runs) == 1 else np.concatenate([np.empty(0, np.uint32), *runs])))
        return Cells(chunks)

    def _chunks(self, layer: MapLayer) -> list[Chunk]:
        if layer.chunks is not None:
            return layer.chunks
        is_blank = not (layer.data.strip() if isinstance(layer.data, str) else layer.data)
        if is_blank and self._map.infinite:
            return []
        width = self._map.width if layer.width is None else layer.width
        height = self._map.height if layer.height is None else layer.height
        return [Chunk(width, height, [] if is_blank else layer.data)]


def _decode(chunk: Chunk, layer: MapLayer) -> Iterator[NDArray[np.uint32]]:
    """A run at a time, so that too many tiles are refused before all are read."""
    data = chunk.data
    if layer.encoding not in ("csv", "base64"):
        raise InputError(f"its encoding {layer.encoding!r} is neither csv nor base64")
    if layer.encoding == "base64" and isinstance(data, str):
        unpacked = _unpack(data, layer.compression or "", chunk.width * chunk.height * _BYTES_A_CELL)
        _check_size(chunk, len(unpacked) // _BYTES_A_CELL)
        yield np.frombuffer(unpacked, "<u4", len(unpacked) // _BYTES_A_CELL)
    elif isinstance(data, str):
        data = data.strip(" ,\t\n")
        _check_size(chunk, data.count(",") + 1)
        yield from map(_numbers, pieces(data, ","))
    elif isinstance(data, list):
        _check_size(chunk, len(data))
        yield from (_numbers(data[start : start + _CELLS_AT_ONCE]) for start in range(0, len(data), _CELLS_AT_ONCE))
    else:
        raise InputError("its cells are not all tile numbers")


def _check_size(chunk: Chunk, count: int) -> None:
    if count != chunk.width * chunk.height:
        raise InputError(f"it has {count:,} cells, but is said to be {chunk.width} by {chunk.height}")


def _numbers(run: str | list[Any]) -> NDArray[np.uint32]:
    try:
        if isinstance(run, str):
            line = run.replace("\n", " ").strip() or "-"
            numbers = np.loadtxt([line], np.int64, comments=None, delimiter=",", ndmin=1)
        else:
            numbers = np.array(run, np.int64)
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
