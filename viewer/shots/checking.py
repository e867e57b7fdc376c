"""Checks shots against their baselines, and renews the baselines."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from hitbench.scenes.formats.files import naming

from ..render.capture import picture
from .baseline import Baseline, read_baseline, write_baseline
from .numbers import Parting, first_parting, play
from .pixels import BAD_PIXELS_ALLOWED, bad_pixels
from .shot import Shot


class Outcome(NamedTuple):
    shot: Shot
    status: Literal["passed", "failed", "missing", "updated"]
    old: Baseline | None = None
    new: Baseline | None = None
    """The two are kept only where a report or an update needs them."""
    pixels: str = ""
    """How the pictures differ, if they do."""
    parting: Parting | None = None

    @property
    def summary(self) -> str:
        if not self.pixels and not self.parting:
            return "there is no baseline" if self.status == "missing" else ""
        numbers = f"the numbers part at frame {self.parting.frame}: {self.parting.what}" if self.parting else ""
        return f"{self.pixels or 'the picture is the same'}; {numbers or 'the numbers are the same'}"


def check(shots: Sequence[Shot], track: Callable[[Sequence[Shot]], Iterable[Shot]] = iter) -> list[Outcome]:
    for shot in shots:  # a mistake in the last shot should not wait for all the others to be drawn
        with naming(f"shot {shot.name!r}"):
            shot.open()
    return [_check_one(shot) for shot in track(shots)]


def update(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Called once everything has been checked, so that an error anywhere leaves every baseline as it was."""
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
        moment, numbers = play(*shot.open())
        new = Baseline(picture(moment, shot.size), numbers)
    if old is None:
        return Outcome(shot, "missing", None, new)
    pixels = ""
    if old.image.size != new.image.size:
        pixels = "the picture was {}x{}, and is now {}x{}".format(*old.image.size, *new.image.size)
    elif (count := int(bad_pixels(old.image, new.image).sum())) > BAD_PIXELS_ALLOWED:
        pixels = f"the picture differs in {count:,} pixels"
    parting = first_parting(old.numbers, numbers)
    return Outcome(shot, "failed", old, new, pixels, parting) if pixels or parting else Outcome(shot, "passed")
