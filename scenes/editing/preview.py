"""The next second of a scene's motion, worked out a few frames at a time so that a drag stays smooth."""

import math
import time

from hitbench.collision import Vec3

from ..model.drawing import Drawing
from ..model.settings import Settings
from ..palette import ACCENT, BODY, FAULT, GOOD, MUTED, faded
from ..simulation.body_drawing import draw_mark, silhouette
from ..simulation.body_preset import BodyPreset
from ..simulation.motion import Mark
from ..simulation.preset import Controls

_MOST_FRAMES = 600


class Preview:
    """It takes the very steps that playing the scene will."""

    def __init__(self, preset: BodyPreset, settings: Settings) -> None:
        self.preset, self.settings = preset, settings
        self._state = preset.start(settings)
        self._frames = min(_MOST_FRAMES, math.ceil(settings.fps))
        self.positions = [self._state.motion.move.position]
        self._path: list[Vec3] = list(self.positions)
        self.marks: dict[str, tuple[int, Mark]] = {}
        """The first fault of each kind, with its frame."""

    @property
    def is_done(self) -> bool:
        """It ends at a crash or a hang, since each further frame of a hang would be waited for."""
        return len(self.positions) > self._frames or any(mark.fault.is_failure for _, mark in self.marks.values())

    def work(self, seconds: float = math.inf) -> None:
        deadline = time.perf_counter() + seconds
        while not self.is_done and time.perf_counter() < deadline:
            self._state = self.preset.step(self._state, self.settings, Controls())
            motion = self._state.motion
            for mark in motion.marks:
                self.marks.setdefault(mark.fault.kind, (len(self.positions), mark))
            self.positions.append(motion.move.position)
            self._path += [*motion.move.path[1:-1], motion.move.position]

    def draw(self, drawing: Drawing) -> None:
        motion = self._state.motion
        drawing.path(self._path, faded(BODY, 0.7), 1.5)
        for position in self.positions[1:]:
            drawing.dot(position, BODY, 4)
        drawing.outline(silhouette(motion.body.shape), BODY, 1.5, dashed=True, on_top=True)
        drawing.label(motion.move.position, f"after {motion.time:.2g} s", MUTED, side=(0, 0))
        for solid in motion.world.solids if motion.world.moves else ():
            if solid.moves:
                drawing.outline(silhouette(solid.shape), ACCENT, 1.2, dashed=True)

        method, found = self.preset.method_name(self.settings), list(self.marks.values())
        for number, (_, mark) in reversed(list(enumerate(found))):
            draw_mark(drawing, mark, is_latest=number == 0)
        if found:
            frame, first = found[0]
            drawing.verdict = f"With {method}, on frame {frame}: {first.fault.happened}", FAULT
        else:
            drawing.verdict = f"With {method}, no fault in the next {motion.time:.2g} s.", GOOD
