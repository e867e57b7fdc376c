"""One move or one course as a test in the user's own suite."""

from collections.abc import Sequence

from ..formats.files import parse_toml
from ..formats.scene_file import FORMAT, SceneFile, parse_scene
from ..model.errors import InputError
from ..model.rects import Pair, Rect, RectMove, tidy
from ..movers.program import TIMEOUT, Command, Function
from ..movers.rounding import ALLOWANCE
from ..movers.spec import Calling
from ..referee import Allow
from ..search.check.examination import mover_of
from ..search.check.mirror import both_ways
from ..search.check.single_moves import outcome_of, sighting_of, tried
from ..search.trial import Sighting, Subject, Trial

__all__ = ["assert_sound"]


def assert_sound(
    function: str = "", *, rect: Rect | None = None, move: Pair = (0, 0), solids: Sequence[Rect] = (),
    command: str = "", allow: str = "", rect_type: str = "auto", plane: str = "xy", timeout: float = TIMEOUT,
    form: str = "auto", scene: str = "", frames: int = 1, mirrored: bool = False, whole_pixels: bool = False,
) -> None:  # fmt: skip
    """Fails if the referee finds a fault. The code runs in its own process, so a hang fails too.

    Give one move as `rect`, `move` and `solids`, or the text of a scene file as `scene`, to be played for `frames`.
    With `mirrored`, its mirror image is played too, and must get just as far.
    """
    __tracebackhide__ = True
    if (rect is None) == (not scene):
        raise InputError("give either a rect with its move and solids, or the text of a scene")
    calling, allowed = Calling(form=form, rect=rect_type, timeout=timeout), Allow.parse([allow])
    with Command(command, timeout=timeout) if command else Function(function, calling) as program:
        if rect and program.form == "move":
            outcome = tried(program, RectMove(rect, move, solids, plane), allowed)
            sightings = [sighting_of(outcome)] if outcome.fault else []
        else:
            asked = rect and RectMove(rect, move, solids, plane)
            file = SceneFile(asked.scene()) if asked else parse_scene(parse_toml(scene, FORMAT))
            allowed, trial = allowed | Allow.parse([file.allow]), Trial(file.scene, frames, file.fps)
            subject = Subject(mover_of(program, allowed.rounding / ALLOWANCE, whole_pixels), allowed)
            sightings = both_ways(subject, trial, True)[1] if mirrored else list(subject.run(trial).values())
    if sightings:
        raise AssertionError("\n".join(_told(sighting, bool(scene)) for sighting in sightings))


def _told(sighting: Sighting, by_frame: bool) -> str:
    fault, to = sighting.fault, outcome_of(sighting.mark).to
    ending = f"That is on frame {sighting.frame}." if by_frame else f"It ended at {tuple(tidy(to or ()))}."
    return f"{fault.kind}: {fault.happened} {fault.traceback or ending}"
