"""Checks shots against their baselines, and renews the baselines."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image

from hitbench.scenes.formats.files import naming
from hitbench.scenes.playback.moment import Moment

from ..render.camera import Orbit
from ..render.capture import orbit_for, picture
from .baseline import LOOK, Baseline, read_baseline, write_baseline
from .numbers import Crash, Parting, first_parting, judged_alike, play
from .pixels import BAD_PIXELS_ALLOWED, bad_pixels
from .shot import Shot


class Outcome(NamedTuple):
    shot: Shot
    status: Literal["passed", "failed", "missing", "updated"]
    moment: Moment | None = None
    old: Baseline | None = None
    new: Baseline | None = None
    """The three are kept only where a report or an update needs them. A crash has no new baseline."""
    pixels: str = ""
    """How the pictures differ, if they do."""
    parting: Parting | None = None
    crash: Crash | None = None
    orbit: Orbit = Orbit()

    @property
    def is_wrong(self) -> bool:
        return self.status in ("failed", "missing")

    @property
    def is_outdated(self) -> bool:
        """Whether the baseline has another look, so that its picture cannot be compared."""
        return self.old is not None and self.old.look != LOOK

    @property
    def summary(self) -> str:
        if self.crash:
            return f"{self.crash.what}, which cannot be a baseline"
        numbers = "the numbers are the same"
        if self.parting:
            numbers = f"the numbers part at frame {self.parting.frame}: {self.parting.what}"
        if self.is_outdated:
            renewal = "" if self.status == "updated" else ", and `update` will renew it"
            return f"{numbers}; the picture was drawn in another release's look{renewal}"
        if self.pixels or self.parting:
            return f"{self.pixels or 'the picture is the same'}; {numbers}"
        return "there is no baseline" if self.status == "missing" else ""


def check(shots: Sequence[Shot], track: Callable[[Sequence[Shot]], Iterable[Shot]] = iter) -> list[Outcome]:
    for shot in shots:  # a mistake in the last shot should not wait for all the others to be drawn
        with naming(f"shot {shot.name!r}"):
            orbit_for(shot.open()[0], shot.camera)
    return [_check_one(shot) for shot in track(shots)]


def update(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Called once everything has been checked, so that bad input anywhere leaves every baseline as it was."""
    for outcome in outcomes:
        if outcome.new:
            write_baseline(outcome.shot.baseline, outcome.new)
    return [outcome._replace(status="updated") if outcome.new else outcome for outcome in outcomes]


def unused_baselines(shots: Sequence[Shot]) -> list[Path]:
    used = [shot.baseline for shot in shots if shot.baseline.exists()]
    identities = {path.stat().st_ino or path for path in used}  # by identity, since names may differ in case or accents
    pictures = sorted(path for path in shots[0].baseline.parent.glob("*.png") if path.exists())
    return [path for path in pictures if (path.stat().st_ino or path) not in identities and not _is_a_tests(path)]


def _is_a_tests(baseline: Path) -> bool:
    """The pytest fixture shares the folder, and starts its names with the test file's."""
    return "." in baseline.stem and (baseline.parent.parent / f"{baseline.stem.partition('.')[0]}.py").exists()


def _check_one(shot: Shot) -> Outcome:
    old = read_baseline(shot.baseline)
    with naming(f"shot {shot.name!r}"):
        script, frame = shot.open()
        (moment, numbers, crash), orbit = play(script, frame), orbit_for(script, shot.camera)
        if crash:
            return Outcome(shot, "failed", moment, crash=crash, orbit=orbit)
        new = Baseline(picture(moment, shot.size, moment.drawings(shot.hidden), False, orbit), numbers)
    if old is None:
        return Outcome(shot, "missing", moment, None, new, orbit=orbit)
    pixels = _change(old.image, new.image) if old.look == new.look else ""
    if old.look == new.look:
        parting = first_parting(old.numbers, numbers)
    else:
        parting = first_parting(judged_alike(old.numbers, numbers), judged_alike(numbers, old.numbers))
    if pixels or parting:
        return Outcome(shot, "failed", moment, old, new, pixels, parting, orbit=orbit)
    return Outcome(shot, "passed") if old.look == new.look else Outcome(shot, "passed", None, old, new)


def _change(old: Image.Image, new: Image.Image) -> str:
    if old.size != new.size:
        return "the picture was {}x{}, and is now {}x{}".format(*old.size, *new.size)
    count = int(bad_pixels(old, new).sum())
    return f"the picture differs in {count:,} pixels" if count > BAD_PIXELS_ALLOWED else ""
