"""The source log's own program, in 3D and with y turned up, and the edges and corners that it left to do."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from hitbench.collision import Aabb, Contact, Sphere, Vec3, contact
from hitbench.collision.vec import ZERO

from ..model.drawing import Cloud, Drawing, Pointed, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..palette import FAULT, GOOD, OTHER, faded
from ..referee import Allow
from ..referee.faults import measure
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.motion import Motion
from ..simulation.preset import Controls

BLOCK_DATA = ["00000", "00010", "00010", "00011", "01011", "01111", "11111"]  # top row first
SIDE, RADIUS = 10, 4.0
GRAVITY = Vec3(0.0, -10.0, 0.0)
START, REST = Vec3(5.0, 65.0, 0.0), Vec3(5.0, 14.0, 0.0)
DROP_SECONDS, FLIGHT_SECONDS, LAUNCH_EVERY = 5.0, 3.0, 5.0
_EXHIBIT_FPS = 30
_FACES_ONLY = "In orange, the first throw under swept-faces, which tests faces only: it sinks into the edge.", FAULT
_ON_AXIS = 1e-6  # a smaller part of a normal is rounding
EDGE = Vec3(10.0, 30.0, 0.0)
TARGETS = [
    EDGE + Vec3(-0.6, 0.8, 0.0) * RADIUS,
    Vec3(10.0, 30.0, 5.0) + Vec3(-0.6, 0.64, 0.48) * RADIUS,  # a corner
]
BLOCKS = [
    Aabb.around(((column + 0.5) * SIDE, (level + 0.5) * SIDE, 0), (SIDE, SIDE, SIDE))
    for level, row in enumerate(reversed(BLOCK_DATA))
    for column, cell in enumerate(row)
    if cell == "1"
]


class _Notes(NamedTuple):
    launches: int = 0
    hits: tuple[Contact, ...] = ()
    """The first on a face, on an edge and on a corner."""


class BlockGrid(BodyPreset):
    name = "block-grid"
    order = 330
    summary = "A swept sphere must test a block's edges and corners too, and not only its faces."
    hint = "The blue one drops on a face, then is thrown at an edge and a corner. Space launches it yourself."
    speed, direction = 24.0, 86.0
    parameters = (
        Parameter("bounce", 0.0, "the part of its speed that an impact gives back", (0, 1), restarts=True),
        Parameter("max_bounces", 64, "impacts followed in one frame", (0, 1000), (0, 64), restarts=True),
    )

    def scene(self, settings: Settings) -> Scene:
        ball = Sphere(ZERO, RADIUS)
        return Scene(ball, START, BLOCKS, gravity=GRAVITY, bounce=settings.bounce, max_bounces=settings.max_bounces)

    def view(self, settings: Settings) -> View:
        return View(Aabb((-10, 0, -5), (50, 70, 5)), yaw=-24, pitch=14)

    def start(self, settings: Settings) -> BodyState:
        return replace(super().start(settings), notes=_Notes())

    def cruise(self, state: BodyState, settings: Settings) -> None:
        return None

    def autopilot(self, state: BodyState, settings: Settings) -> BodyState:
        launches = state.notes.launches
        if state.motion.time < DROP_SECONDS + launches * LAUNCH_EVERY - settings.dt / 2:
            return state
        thrown = state.motion.placed(REST, _throw_at(TARGETS[launches % len(TARGETS)]))
        return replace(state, motion=thrown, notes=state.notes._replace(launches=launches + 1))

    def act(self, state: BodyState, settings: Settings) -> BodyState:
        return replace(state, motion=state.motion.kicked(self.aimed(settings)), steered=True, cruising=True)

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        state = super().step(state, settings, controls)
        hits = {_feature(hit): hit for hit in (*state.motion.move.contacts, *state.notes.hits)}
        return replace(state, notes=state.notes._replace(hits=tuple(hits.values())))

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        if settings.method != "swept-faces":
            _draw_faces_only(drawing)
        super().draw(state, settings, drawing)
        drawing.verdict = drawing.verdict or (_FACES_ONLY if settings.method != "swept-faces" else None)
        for hit in state.notes.hits:
            drawing.arrow(hit.point, hit.point + hit.normal * (2 * RADIUS), GOOD)
            drawing.dot(hit.point, faded(GOOD, 0.9))
            drawing.label(hit.point + hit.normal * (2 * RADIUS), _feature(hit), GOOD, side=(-1, 0))


def _throw_at(target: Vec3) -> Vec3:
    return (target - REST) / FLIGHT_SECONDS - GRAVITY * (FLIGHT_SECONDS / 2)


@cache
def _with_faces_only() -> tuple[list[Vec3], Contact]:
    """The first throw under swept-faces, until it has come down level with the edge, and how deep it is in that."""
    scene = Scene(Sphere(ZERO, RADIUS), REST, BLOCKS, _throw_at(TARGETS[0]), gravity=GRAVITY)
    motion, way = Motion.begin(scene, "swept-faces"), [REST]
    while motion.move.velocity.y >= 0 or motion.move.position.y > EDGE.y + RADIUS / 4:
        motion = motion.advanced(None, 1 / _EXHIBIT_FPS, Allow())
        way.append(motion.move.position)
    contacts = filter(None, (contact(motion.body.shape, block) for block in BLOCKS))
    return way, max(contacts, key=lambda found: found.depth)


def _draw_faces_only(drawing: Drawing) -> None:
    way, deepest = _with_faces_only()
    ball, label = Sphere(way[-1], RADIUS), f"sink {measure(deepest.depth)}"
    drawing.dots.append(Cloud(way[::4], faded(OTHER, 0.8), 3))
    drawing.shape(ball, faded(OTHER, 0.5))
    drawing.label(ball.center - Vec3(RADIUS, 0, 0), f"faces only: {label}", FAULT, side=(-1, 1), strong=True)
    drawing.faults.append(Pointed("sink", label, ball.bounds))


def _feature(hit: Contact) -> str:
    """A face's normal lies along one axis, an edge's between two, and a corner's among three."""
    return ("face", "edge", "corner")[sum(abs(part) > _ON_AXIS for part in hit.normal) - 1]
