"""Times the loading of large levels, at full size and at a tenth of it: python benchmarks/level_loading.py [KIND...]

Each level is generated, then loaded in a fresh process, so that the time includes imports and the peak memory is
its own. The exit status is 1 if a load takes more than 10 s or 1 GB. Needs Linux or macOS.
"""

import base64
import json
import math
import multiprocessing
import resource
import struct
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_SECONDS, MOST_MEGABYTES = 10, 1000
TILES, TRIANGLES = 1_000_000, 500_000
MAP = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
TILESET = {"firstgid": 1, "name": "rock", "tilewidth": 16, "tileheight": 16, "tilecount": 64}


def cells(share: float) -> NDArray[np.uint32]:
    """A square map in which every cell is solid, the most that a reader can be given."""
    side = round(math.sqrt(TILES * share))
    return np.random.default_rng(1).integers(1, 65, (side, side)).astype("<u4")


def terrain(share: float) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    side = round(math.sqrt(TRIANGLES * share / 2)) + 1
    x, z = np.mgrid[:side, :side].reshape(2, -1)
    vertices = np.column_stack([x, np.random.default_rng(1).random(side * side), z])
    first = np.flatnonzero((x < side - 1) & (z < side - 1))
    return vertices, (first[:, None] + [0, 1, side, 1, side + 1, side]).reshape(-1, 3)


def csv(share: float, row_end: str = "\n") -> bytes:
    return row_end.join(",".join(map(str, row)) for row in cells(share).tolist()).encode()


def tmx(share: float) -> bytes:
    def attributes(table: dict[str, Any]) -> str:
        return " ".join(f'{name}="{value}"' for name, value in table.items())

    size = attributes(dict.fromkeys(["width", "height"], len(cells(share))))
    head = f'<map {attributes(MAP)} {size}><tileset {attributes(TILESET)}/><layer name="Solid" {size}>'
    return head.encode() + b'<data encoding="csv">' + csv(share, ",\n") + b"</data></layer></map>"


def tmj(share: float) -> bytes:
    size = dict.fromkeys(["width", "height"], len(cells(share)))
    data = base64.b64encode(zlib.compress(cells(share).tobytes())).decode()
    layer = {"type": "tilelayer", "name": "Solid", "encoding": "base64", "compression": "zlib", "data": data, **size}
    return json.dumps({**MAP, **size, "tilesets": [TILESET], "layers": [layer]}).encode()


def obj(share: float) -> bytes:
    vertices, faces = terrain(share)
    lines = [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in vertices.tolist()]
    lines += [f"f {a}/{a}/1 {b}/{b}/1 {c}/{c}/1" for a, b, c in (faces + 1).tolist()]
    return "\n".join(lines).encode()


def binary_stl(share: float) -> bytes:
    vertices, faces = terrain(share)
    facets = np.zeros(len(faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])
    facets["corners"] = vertices[faces]
    return bytes(80) + struct.pack("<I", len(faces)) + facets.tobytes()


def text_stl(share: float) -> bytes:
    vertices, faces = terrain(share)
    lines = [f"vertex {x:e} {y:e} {z:e}\n" for x, y, z in vertices.tolist()]
    loops = (lines[a] + lines[b] + lines[c] for a, b, c in faces.tolist())
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    return f"solid terrain\n{facets}endsolid terrain\n".encode()


def glb(share: float) -> bytes:
    vertices, faces = terrain(share)
    binary = vertices.astype("<f4").tobytes() + faces.astype("<u4").tobytes()
    header = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(vertices)},
            {
                "bufferView": 0,
                "componentType": 5125,
                "type": "SCALAR",
                "count": faces.size,
                "byteOffset": 4 * vertices.size,
            },
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(binary)}],
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    return struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks


WRITERS: dict[str, Callable[[float], bytes]] = {
    "csv.tmx": tmx,
    "zlib.tmj": tmj,
    "grid.csv": csv,
    "mesh.obj": obj,
    "binary.stl": binary_stl,
    "text.stl": text_stl,
    "mesh.glb": glb,
}


def write(path: Path, share: float) -> None:
    path.write_bytes(WRITERS[path.name](share))


def load(path: Path) -> tuple[int, float, float, float]:
    """The number of solids, the seconds on the clock and of the processor, and the process's peak megabytes."""
    start, busy = time.perf_counter(), time.process_time()
    from hitbench.scenes.levels import read_level

    solids = read_level(path).solid_count
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return solids, time.perf_counter() - start, time.process_time() - busy, megabytes


def main(kinds: list[str]) -> int:
    within_limits = True
    print(f"{'file':12}{'solids':>10}{'seconds':>9}{'CPU s':>7}{'peak MB':>9}")
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with fresh, tempfile.TemporaryDirectory() as folder:
        for kind in kinds or WRITERS:
            for share in (0.1, 1):
                fresh.submit(write, Path(folder, kind), share).result()
                solids, seconds, busy, megabytes = fresh.submit(load, Path(folder, kind)).result()
                print(f"{kind:12}{solids:>10,}{seconds:>9.2f}{busy:>7.2f}{megabytes:>9.0f}", flush=True)
                within_limits &= seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
    return 0 if within_limits else 1


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(WRITERS):
        sys.exit(f"unknown kind {unknown.pop()!r}. Choose from: {', '.join(WRITERS)}")
    sys.exit(main(sys.argv[1:]))
