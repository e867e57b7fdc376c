"""The parts of a glTF 2.0 file that describe geometry, and the binary data behind them."""

import base64
import struct
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import unquote

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from hitbench.collision.limits import MOST_POINTS

from ..formats.files import naming
from ..model.errors import InputError
from ..model.limits import check_count
from .guards import as_text, fit, linked_path, parse_json, read_linked

_T = TypeVar("_T")
Index = Annotated[int, Meta(ge=0, lt=2**32)]
_DTYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
_COMPRESSIONS = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}


class _Record(Struct, rename="camel"):
    pass


class _Buffer(_Record):
    uri: str | None = None


class _View(_Record):
    buffer: Index
    byte_length: Index
    byte_offset: Index = 0
    byte_stride: Index = 0


class _Run(_Record):
    buffer_view: Index
    byte_offset: Index = 0
    component_type: Literal[5121, 5123, 5125] = 5125


class _Sparse(_Record):
    count: Index
    indices: _Run
    values: _Run


class _Accessor(_Record):
    component_type: Literal[5120, 5121, 5122, 5123, 5125, 5126]
    count: Index
    type: str
    buffer_view: Index | None = None
    byte_offset: Index = 0
    normalized: bool = False
    sparse: _Sparse | None = None


class Primitive(_Record):
    attributes: dict[str, Index] = {}
    indices: Index | None = None
    mode: Literal[0, 1, 2, 3, 4, 5, 6] = 4
    targets: list[Any] = []


class Mesh(_Record):
    primitives: list[Primitive] = []
    name: str = ""


class Node(_Record):
    name: str = ""
    children: list[Index] = []
    mesh: Index | None = None
    skin: Index | None = None
    matrix: Annotated[list[float], Meta(min_length=16, max_length=16)] | None = None
    translation: tuple[float, float, float] = (0, 0, 0)
    rotation: tuple[float, float, float, float] = (0, 0, 0, 1)
    scale: tuple[float, float, float] = (1, 1, 1)
    extensions: dict[str, Any] = {}


class Scene(_Record):
    nodes: list[Index] = []


class Header(_Record):
    scene: Index = 0
    scenes: list[Scene] = []
    nodes: list[Node] = []
    meshes: list[Mesh] = []
    accessors: list[_Accessor] = []
    buffer_views: list[_View] = []
    buffers: list[_Buffer] = []
    animations: list[Any] = []
    extensions: dict[str, Any] = {}
    extensions_required: list[str] = []


def pick(items: list[_T], index: int, what: str) -> _T:
    if index >= len(items):
        raise InputError(f"{what} index {index} is out of range, since there are {len(items)}")
    return items[index]


class GltfFile:
    def __init__(self, data: bytes, folder: Path) -> None:
        self._binary: bytes | None
        text, self._binary = _split_glb(data) if data.startswith(b"glTF") else (data, None)
        header = parse_json(as_text(text))
        with naming("not a glTF file"):
            version = fit(header, _Versioned).asset.get("version", "2.0")
        if not str(version).startswith("2"):
            raise InputError(f"it is glTF {version}, and only glTF 2 is read")
        self.header = fit(header, Header)
        for name in sorted(_COMPRESSIONS.intersection(self.header.extensions_required)):
            raise InputError(f"its meshes are compressed with {name}. Export it without compression")
        self._folder = folder
        self._buffer = cache(self._read_buffer)

    def values(self, index: int, kind: str) -> NDArray[Any]:
        """An accessor's data, one row for each element."""
        accessor = pick(self.header.accessors, index, "accessor")
        check_count(accessor.count, "values in one accessor", MOST_POINTS)
        with naming(f"accessor {index}"):
            if accessor.type != kind:
                raise InputError(f"it holds {accessor.type} where {kind} is needed")
            shape, component = (accessor.count, _WIDTHS[kind]), accessor.component_type
            if accessor.buffer_view is None:
                values = np.zeros(shape, _DTYPES[component])
            else:
                values = self._array(_Run(accessor.buffer_view, accessor.byte_offset), component, shape)
            if sparse := accessor.sparse:
                rows = self._array(sparse.indices, sparse.indices.component_type, (sparse.count, 1))[:, 0]
                if (rows >= accessor.count).any():
                    raise InputError(f"sparse index {rows.max()} is out of range")
                values = values.copy()
                values[rows] = self._array(sparse.values, component, (sparse.count, shape[1]))
        if accessor.normalized and values.dtype.kind != "f":
            return np.asarray(np.maximum(values / np.iinfo(values.dtype).max, -1.0))
        return values

    def _array(self, run: _Run, component: int, shape: tuple[int, int]) -> NDArray[Any]:
        view, dtype = pick(self.header.buffer_views, run.buffer_view, "buffer view"), np.dtype(_DTYPES[component])
        data = memoryview(self._buffer(view.buffer))[view.byte_offset :][: view.byte_length]
        row = shape[1] * dtype.itemsize
        stride = view.byte_stride or row
        if run.byte_offset + max(0, (shape[0] - 1) * stride + row) > len(data):
            raise InputError("it reaches past the end of its buffer, which may be cut short")
        return np.ndarray(shape, dtype, data, run.byte_offset, (stride, dtype.itemsize))

    def _read_buffer(self, index: int) -> bytes:
        uri = pick(self.header.buffers, index, "buffer").uri
        if uri is None:
            if self._binary is None:
                raise InputError("its buffer is missing: it has no uri, and the file has no binary chunk")
            return self._binary
        if not uri.startswith("data:"):
            with naming(f"buffer {uri}"):
                return read_linked(linked_path(self._folder, unquote(uri)))
        try:
            return base64.b64decode(uri.partition(",")[2])
        except ValueError:
            raise InputError("its embedded buffer is not valid base64") from None


class _Versioned(Struct):
    asset: dict[str, Any]


def _split_glb(data: bytes) -> tuple[bytes, bytes]:
    """A GLB file is a 12-byte header, then chunks, each with its length and type: JSON first, then binary."""
    version, length = struct.unpack("<2I", data[4:12].ljust(8, b"\xff"))
    if length > len(data):
        raise InputError("it is cut short")
    if version != 2:
        raise InputError(f"it is glTF {version}, and only glTF 2 is read")
    chunks: dict[bytes, bytes] = {}
    start = 12
    while start + 8 <= length and len(chunks) < 2:
        size, kind = struct.unpack_from("<I4s", data, start)
        if kind in chunks:
            break
        chunks[kind] = data[start + 8 : start + 8 + size]
        start += 8 + size
    return chunks.get(b"JSON", b"").rstrip(b"\0"), chunks.get(b"BIN\0", b"")
