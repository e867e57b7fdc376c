"""The base of the broad-phase presets. It imports the search and the drawing late, since they need numpy."""

from typing import Any

from hitbench.collision import Aabb, Vec3
from hitbench.collision.limits import MOST_POINTS
from hitbench.collision.shapes import sin_cos
from hitbench.collision.vec import ZERO

from ...model.drawing import Drawing, View
from ...model.settings import Parameter, Settings
from ...simulation.preset import Controls, Frame, Preset
from .._pair import ANSWER
from .given import MEMBERS, Given
from .state import CELLS, SEARCHES, WIDTH, Swarm


class SwarmPreset(Preset[Swarm]):
    method_parameter = "broadphase"
    is_slow = True
    search, count, layout, cells = "grid", 1000, "uniform", 16
    boxes = compares_cells = False

    def shared_parameters(self) -> list[Parameter]:
        return [
            Parameter("broadphase", self.search, "how the pairs are found", choices=SEARCHES),
            *super().shared_parameters(),
            Parameter("count", self.count, "how many there are", (0, MOST_POINTS), (2, 20_000)),
            Parameter("layout", self.layout, "how they are spread", choices=("uniform", "clustered")),
            Parameter("cells", self.cells, "the grid's cells in all", choices=CELLS),
            Parameter("neighbors", True, "whether the grid also searches the cells around"),
            MEMBERS,
            ANSWER,
        ]

    def ignored(self, settings: Settings) -> tuple[str, ...]:
        return () if settings.broadphase == "grid" else ("cells", "neighbors")

    def start(self, settings: Settings) -> Swarm:
        self._given(settings)  # so that bad numbers are refused at once
        return Swarm()

    def step(self, state: Swarm, settings: Settings, controls: Controls) -> Swarm:
        sin, cos = sin_cos(settings.direction + settings.heading)
        way = complex(*controls.steer.normalized()[:2]) if controls.steer != ZERO else complex(cos, sin)
        velocity = way * settings.speed
        return Swarm(
            state.travel + velocity * settings.dt, velocity, 0.0 if controls.action else state.time + settings.dt
        )

    def report(self, state: Swarm, settings: Settings) -> Frame:
        position, velocity = (Vec3(way.real, 0.0, way.imag) for way in (state.travel, state.velocity))
        return Frame(position, velocity)

    def view(self, settings: Settings) -> View:
        if given := self._given(settings):
            return given.view
        return View(Aabb((-WIDTH / 2, 0, -WIDTH / 2), (WIDTH / 2, 2, WIDTH / 2)), yaw=0, pitch=58)

    def stats(self, state: Swarm, settings: Settings) -> dict[str, Any]:
        from .search import search

        if given := self._given(settings):
            return {"pairs": len(given.pairs)}
        found = search(state, settings, self.boxes)
        return {"tests": found.tests, "pairs": len(found.pairs), "missed": len(found.missed)}

    def draw(self, state: Swarm, settings: Settings, drawing: Drawing) -> None:
        from .drawing import compare_cells, compare_searches, draw_swarm

        if given := self._given(settings):
            given.draw(drawing)
            return
        draw_swarm(drawing, state, settings, self.boxes)
        (compare_cells if self.compares_cells else compare_searches)(drawing, settings, self.boxes)

    def _given(self, settings: Settings) -> Given | None:
        return Given.parse(settings.members, settings.answer, self.boxes) if settings.members else None
