"""A user's level on the bench, with a body to walk it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from hitbench.collision import Aabb, Capsule, Obb, Segment, Shape, Sphere, Triangle, Vec3
from hitbench.collision.limits import LARGEST_COORDINATE
from hitbench.collision.response import Solid, World
from hitbench.collision.tolerances import SLOP
from hitbench.collision.vec import AXES, ZERO

from ...levels import Layer, Level, LevelOptions, read_level
from ...levels.solids import LevelSolids
from ...model.drawing import Drawing, View
from ...model.errors import InputError
from ...model.scene import Scene
from ...model.settings import Parameter, Settings, parse_body_size, parse_numbers
from ...palette import BODY, SOLID
from ...simulation.body_drawing import draw_moving_body
from ...simulation.body_preset import BodyPreset, BodyState
from ...simulation.preset import Frame, Switch

_FILE_OPTIONS = (
    Parameter("solid", "", "layers: a,b*,-c", restarts=True),
    Parameter("up", "auto", "a mesh's up axis", choices=("auto", "x", "y", "z", "-x", "-y", "-z"), restarts=True),
    Parameter("scale", 1.0, "world units for each of the level's own", (1e-9, 1e9), (0.01, 100), restarts=True),
    Parameter("one_way", "", "layers: a,b*,-c", restarts=True),
    Parameter("map", "", "which, in a file of several", restarts=True),
)
_SHAPES = ("box", "capsule", "sphere", "point")
_BODY = {True: (0.75, 0.95), False: (0.6, 1.7)}  # width and height in the level's `unit`, if it is flat and if not
_MOST_DRAWN = 2000  # round shapes and turned boxes; of more, only those near the body
_DEEPEST_SHADOW, _MOST_SHADED = 12, 200  # in half heights of the body, and in solids


class LevelPreset(BodyPreset):
    hint = "Arrows walk and Space jumps; drag the body anywhere. Probe, in the panel, pins the places that fail."
    method = "character"

    def __init__(self, path: Path, given: Mapping[str, Any]) -> None:
        """Of the settings given, those on how to read the file are needed now: the defaults depend on them."""
        given = {name.strip().lower().replace("-", "_"): value for name, value in given.items()}
        values = {p.name: p.check(given.get(p.name, p.default)) for p in _FILE_OPTIONS}
        self.name = path.name
        self._read = lru_cache(maxsize=2)(lambda options: LevelSolids(read_level(path, options)))
        self._placed = lru_cache(maxsize=4)(_start_of)
        level = self._read(LevelOptions(**values)).level
        if not level.solid_count:
            raise InputError(f"{path}: nothing in it is solid. `hitbench info` says why, and --solid NAME overrides it")
        # Recordings from before `one_way` and `map` have neither, and must still name this very source.
        self.source = {"level": str(path.resolve())} | {
            name: value for name, value in values.items() if value or name == "solid"
        }
        self.warning = "; ".join(f"{path.name}: {warning}" for warning in level.warnings)
        self.summary = f"{level.solid_count:,} solids."
        self.speed = float(f"{6 * level.unit:.2g}")
        gravity, strongest = float(f"{40 * level.unit:.2g}"), 400 * level.unit
        self.parameters = (
            *(replace(parameter, default=values[parameter.name]) for parameter in _FILE_OPTIONS),
            Parameter("start", "", "x,y or x,y,z: the body's center", restarts=True),
            Parameter("body", "box" if level.flat else "capsule", "the body's shape", choices=_SHAPES, restarts=True),
            Parameter("body_size", "", "width x height", restarts=True),
            Parameter("gravity", gravity, "0 for a level seen from above", (0, 1e9), (0, strongest), restarts=True),
            Parameter("camera", "follow", "what is kept in sight", choices=("follow", "whole")),
        )

    def solids(self, settings: Settings) -> LevelSolids:
        return self._read(LevelOptions(**{parameter.name: settings[parameter.name] for parameter in _FILE_OPTIONS}))

    def scene(self, settings: Settings) -> Scene:
        solids = self.solids(settings)
        shape = _body(solids.level, settings)
        start = self._placed(solids, shape, settings.start)
        return Scene(shape, start, solids, gravity=Vec3(0.0, -settings.gravity, 0.0))

    def view(self, settings: Settings) -> View:
        level = self.solids(settings).level
        height = _sizes(level, settings)[1]
        bounds = level.bounds.joined(level.bounds.moved(AXES[1] * (0 if level.flat else height)))
        view = View.face_on(bounds) if level.flat else View(bounds, yaw=-18, pitch=42)
        reach = Vec3(16.0, 9.0, 9.0) if level.flat else Vec3(5.0, 1.5, 4.0)
        return view._replace(follows=reach * height) if settings.camera == "follow" else view

    def is_quick_to_probe(self, settings: Settings) -> bool:
        return False

    def report(self, state: BodyState, settings: Settings) -> Frame:
        """In the level's own coordinates."""
        frame, level = super().report(state, settings), self.solids(settings).level

        def own(vector: Vec3) -> Vec3:
            return Vec3(*(*level.to_level(vector), 0.0)[:3])

        faults = (
            f._replace(size=f.size / settings.scale, position=own(f.position), vector=own(f.vector))
            for f in frame.faults
        )
        return Frame(own(frame.position), own(frame.velocity), tuple(faults))

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        solids = self.solids(settings)
        drawing.scenery, others = solids.scenery, solids.level.others
        if len(others) > _MOST_DRAWN:
            nearby = solids.world(settings.broadphase).near(self.view(settings).around(state.motion.move.position))
            others = [solid.shape for solid in nearby if isinstance(solid.shape, Obb | Sphere | Capsule)][:_MOST_DRAWN]
        for shape in others:
            drawing.shape(shape, SOLID)
        body = state.motion.body.shape.bounds
        if settings.camera == "follow" and not solids.level.flat:
            drawing.outline(state.motion.body.shape, BODY, on_top=True)  # it may be behind a wall
            overhead = Segment(body.center, body.center.with_axis(1, solids.bounds.max.y + solids.level.unit))
            if any(state.motion.world.overlapping(overhead, slop=0.0)):
                drawing.cut_above = body.max.y + solids.level.unit / 4
        drawing.floors = _under(body, state.motion.world)
        draw_moving_body(drawing, state.motion, settings.dt)

    def described(self, solid: Solid, settings: Settings) -> str:
        """In the level's own coordinates."""
        level, bounds = self.solids(settings).level, solid.shape.bounds
        spans = (sorted(ends) for ends in zip(level.to_level(bounds.min), level.to_level(bounds.max), strict=True))
        told = ", ".join(
            f"{name} from {low:z.6g} to {high:z.6g}" for name, (low, high) in zip("xyz", spans, strict=False)
        )
        return f"A {'one-way ' * solid.one_way}{solid.shape.kind}: {told}."

    def switches(self, settings: Settings) -> Iterator[Switch]:
        layers = self.solids(settings).level.layers
        for layer in layers:
            entries = [entry for other in layers if other.solid != (other is layer) for entry in _entries(other)]
            if settings.one_way:  # which would make them solid again
                entries += [f"-{_pattern(other.name)}" for other in layers if other.solid == (other is layer)]
            yield Switch(
                f"{layer.name} ({layer.items:,})", layer.solid, layer.reason, "solid", ",".join(entries) or "-*"
            )


def _entries(layer: Layer) -> list[str]:
    """For the `solid` option, to take from the layer what is taken now."""
    return [f"{_pattern(layer.name)}/{_pattern(name).replace('/', '?')}" for name in layer.only] or [
        _pattern(layer.name)
    ]


def _pattern(name: str) -> str:
    return re.sub(r"^-|[][*?,]", "?", name)  # a ? stands for any one character


def _under(body: Aabb, world: World) -> list[Shape]:
    """What its shadow may fall on."""
    column = Aabb(body.min - AXES[1] * (_DEEPEST_SHADOW * body.half.y), body.max).grown(body.half.x)
    return [solid.shape for solid in world.near(column)[:_MOST_SHADED] if solid.shape.bounds.min.y < body.center.y]


def _sizes(level: Level, settings: Settings) -> tuple[float, float]:
    width, height = _BODY[level.flat]
    return parse_body_size(settings.body_size) if settings.body_size else (width * level.unit, height * level.unit)


def _body(level: Level, settings: Settings) -> Shape:
    width, height = _sizes(level, settings)
    if settings.body == "box":
        return Aabb.around(ZERO, (width, height, width))
    if settings.body == "capsule":
        return Capsule.upright(ZERO, width / 2, max(width, height))
    return Sphere(ZERO, width / 2 if settings.body == "sphere" else 0.0)


def _start_of(solids: LevelSolids, shape: Shape, start: str) -> Vec3:
    """Where it was told to start, or at the spawn, or else on some ground near the middle."""
    level, world = solids.level, solids.world("auto")
    if start:
        place = level.from_level(parse_numbers(start, "start", "48,216"))
        if place.largest() > LARGEST_COORDINATE:
            raise InputError(f"start {start}, once scaled, is past the limit of 1e9")
        return place

    def is_free(place: Vec3) -> bool:
        """One-way solids count too: the body would fall through one that it started in."""
        return not any(world.overlapping(shape.moved(place), slop=SLOP * level.unit))

    step = max(shape.bounds.half.y, level.unit / 4)
    if level.spawn is not None:
        places = (level.spawn + AXES[1] * (step * lift / 2) for lift in range(20))
        return next(filter(is_free, places), level.spawn)
    above_all = level.bounds.center.with_axis(1, level.bounds.max.y + 2 * step)
    return next(filter(is_free, _tops(solids, step)), above_all)


def _tops(solids: LevelSolids, step: float) -> list[Vec3]:
    """Places just above solids, the low ones near the middle first."""
    level, count = solids.level, len(solids)
    shapes = (solids[index].shape for index in range(0, count, count // 3000 + 1))
    level_enough = (shape for shape in shapes if not isinstance(shape, Triangle) or abs(shape.normal.y) > 0.8)
    tops = [shape.center.with_axis(1, shape.bounds.max.y + 1.01 * step) for shape in level_enough]
    low_middle = level.bounds.center.with_axis(1, sorted(top.y for top in tops)[len(tops) // 4] if tops else 0.0)

    def remoteness(top: Vec3) -> tuple[bool, float]:
        return top.y > level.bounds.max.y, (top - low_middle).length() + 5 * abs(top.y - low_middle.y)

    return sorted(tops, key=remoteness)
