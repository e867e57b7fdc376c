"""glTF and GLB: the default scene, at rest. Read here because trimesh drops triangle fans and sparse accessors."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..formats.files import naming
from ..model.errors import InputError
from ..model.limits import check_count
from .gltf_file import GltfFile, Header, Node, Primitive, pick
from .gltf_physics import Physics, why_not_solid
from .guards import fit
from .level import Level, LevelOptions, Skips
from .mesh import Collider, Part, mesh_level
from .polygons import Floats

_TRIANGLES, _STRIP = 4, 5  # modes below these are points and lines; the one above is a fan
_INSTANCING = "EXT_mesh_gpu_instancing"
_KHRONOS_BODIES = "KHR_physics_rigid_bodies"


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    file = GltfFile(data, folder)
    header = file.header
    parts: list[Part] = []
    markers: dict[str, Floats] = {}
    skips = Skips()
    mesh_triangles = cache(lambda index: _mesh_triangles(file, pick(header.meshes, index, "mesh").primitives, skips))
    physics = Physics(header, mesh_triangles)
    total = 0

    def placed(triangles: Floats, placings: Floats) -> Floats:
        nonlocal total
        check_count(total := total + len(placings) * len(triangles), "triangles")
        corners: Floats = triangles.reshape(-1, 3) @ placings[:, :3, :3].mT + placings[:, None, :3, 3]
        return corners.reshape(-1, 3, 3)

    for lineage, transform in _placed_nodes(header):
        node, parents = lineage[-1], tuple(each.name for each in lineage[:-1] if each.name)
        with naming(f"node {node.name!r}"):
            shapes, why_not = physics.shapes(node), why_not_solid(lineage)
        for shape, trigger in shapes:
            triangles = placed(shape.triangles, transform[None])
            collider = Collider(shape, transform)
            parts.append(Part(_collider_name(node, parents), triangles, parents, trigger or why_not, collider))
        skips["colliders", f"they are given by {_KHRONOS_BODIES}, which is not read"] += (
            _KHRONOS_BODIES in node.extensions
        )
        if node.mesh is None:
            markers.setdefault(node.name, transform[:3, 3])
            continue
        triangles = placed(mesh_triangles(node.mesh), transform @ _instances(file, node))
        skips["skins", "the mesh is taken as stored, without its pose"] += node.skin is not None
        parts.append(
            Part(node.name or header.meshes[node.mesh].name or f"mesh {node.mesh}", triangles, parents, why_not)
        )
    skips["meshes", "they are not in the default scene"] = len(header.meshes) - mesh_triangles.cache_info().currsize
    skips["animations", "the level is taken at rest"] = len(header.animations)
    return mesh_level(parts, markers, skips, options, usual_up="y", is_in_meters=True)


def _collider_name(node: Node, parents: tuple[str, ...]) -> str:
    """One that tells it from the node's mesh, and from the other nodes that Godot has named CollisionShape3D."""
    if parents and (not node.name or node.name.startswith("CollisionShape")):
        return f"{parents[-1]}/{node.name or 'collider'}"
    return node.name if node.name and node.mesh is None else f"{node.name} collider".strip()


def _placed_nodes(header: Header) -> Iterator[tuple[tuple[Node, ...], Floats]]:
    """Each node of the scene, after its parents, with its transform to the world."""
    if header.scenes:
        roots = pick(header.scenes, header.scene, "scene").nodes
    else:
        roots = sorted(set(range(len(header.nodes))) - {child for node in header.nodes for child in node.children})
    seen: set[int] = set()

    def walk(index: int, outer: Floats, parents: tuple[Node, ...]) -> Iterator[tuple[tuple[Node, ...], Floats]]:
        if index in seen:
            raise InputError(f"node {index} has two parents, or is its own ancestor")
        seen.add(index)
        node = pick(header.nodes, index, "node")
        if node.matrix:
            transform = outer @ np.reshape(node.matrix, (4, 4)).T  # stored column by column
        else:
            transform = outer @ _transforms(np.array([node.translation]), np.array([node.rotation]), [node.scale])[0]
        yield (*parents, node), transform
        for child in node.children:
            yield from walk(child, transform, (*parents, node))

    for root in roots:
        yield from walk(root, np.eye(4), ())


def _instances(file: GltfFile, node: Node) -> Floats:
    """One transform for each copy of the node's mesh."""
    if _INSTANCING not in node.extensions:
        return np.eye(4)[None]
    attributes = fit(node.extensions[_INSTANCING], Primitive).attributes
    defaults = {"TRANSLATION": (0, 0, 0), "ROTATION": (0, 0, 0, 1), "SCALE": (1, 1, 1)}
    given = {key: file.values(attributes[key], f"VEC{len(defaults[key])}") for key in defaults if key in attributes}
    counts = {len(values) for values in given.values()}
    if len(counts) != 1:
        raise InputError(f"node {node.name!r} has instance attributes of different lengths, or none")
    check_count(count := counts.pop(), "instances")
    return _transforms(*(given.get(key, np.tile(default, (count, 1))) for key, default in defaults.items()))


def _transforms(translations: NDArray[Any], rotations: NDArray[Any], scales: Any) -> Floats:
    """Scale, then turn by a quaternion (x, y, z, w), then move."""
    quaternions = rotations.astype(float)[:, None]
    axis, w = quaternions[..., :3], quaternions[..., 3:]
    # Dividing by the squared length keeps a right angle right when the quaternion was rounded to 32 bits.
    twice = 2 * np.cross(axis, np.eye(3)) / (quaternions**2).sum(axis=2, keepdims=True)
    turned_axes = np.eye(3) + w * twice + np.cross(axis, twice)
    transforms = np.tile(np.eye(4), (len(rotations), 1, 1))
    transforms[:, :3, :3] = turned_axes.mT * np.asarray(scales)[:, None]
    transforms[:, :3, 3] = translations
    return transforms


def _mesh_triangles(file: GltfFile, primitives: list[Primitive], skips: Skips) -> Floats:
    pieces = [np.empty((0, 3, 3))]
    total = 0
    for primitive in primitives:
        if primitive.mode < _TRIANGLES or "POSITION" not in primitive.attributes:
            skips["sets of points or lines", "they have no surface"] += 1
            continue
        skips["morph targets", "the mesh is taken in its base shape"] += len(primitive.targets)
        vertices = file.values(primitive.attributes["POSITION"], "VEC3")
        if primitive.indices is None:
            indices = np.arange(len(vertices))
        else:
            indices = file.values(primitive.indices, "SCALAR")[:, 0].astype(np.int64)
        for wrong in indices[(indices < 0) | (indices >= len(vertices))][:1]:
            raise InputError(f"vertex index {wrong} is out of range, since there are {len(vertices):,} vertices")
        faces = _faces(indices, primitive.mode)
        check_count(total := total + len(faces), "triangles")
        pieces.append(vertices[faces])
    return np.concatenate(pieces)


def _faces(indices: NDArray[np.int64], mode: int) -> NDArray[np.int64]:
    if mode == _TRIANGLES:
        if len(indices) % 3:
            raise InputError(f"a list of triangles has {len(indices):,} corners, which is not a multiple of 3")
        return indices.reshape(-1, 3)
    step = np.arange(len(indices) - 2)
    odd = step % 2
    corners = (step, step + 1 + odd, step + 2 - odd) if mode == _STRIP else (step + 1, step + 2, 0 * step)
    return indices[np.column_stack(corners)]
