"""Runs a scene without drawing it: the `run` and `compare` commands, for Python."""

import itertools
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..movers.registry import name_of
from ..referee.episodes import Tally, tallied
from ..simulation.preset import Frame
from .opening import SceneName
from .options import Options
from .script import Script

DEFAULT_FRAMES = 120
Method = str | Callable[..., Any]


@dataclass(frozen=True)
class Run:
    frames: list[Frame]
    """One for each step."""

    @property
    def faults(self) -> Counter[str]:
        """How many frames had each kind of fault. A kind that never came up counts 0."""
        return Counter(fault.kind for frame in self.frames for fault in frame.faults)

    @property
    def episodes(self) -> Counter[str]:
        """How often each kind of fault began. A body that stays stuck is stuck once."""
        tally: Tally = {}
        for number, frame in enumerate(self.frames):
            tally = tallied(tally, number, frame.faults)
        return Counter({kind: count.episodes for kind, count in tally.items()})


def run(scene: SceneName, method: Method | None = None, frames: int | None = None, **settings: Any) -> Run:
    """Simulate a preset, a scene file or a recording.

    `method` is a name, "game.py:move", a function of either form, or a class of such functions.
    Other settings go by name: `speed`, `direction`, `heading`, `fps`, `allow`, and a preset's own parameters.
    """
    given = {name: value for name, value in settings.items() if value is not None}
    script = Options.of(method, values=given).open(scene)
    if script.warning:
        warnings.warn(script.warning, stacklevel=2)
    return Run(list(frames_of(script, script.frame_count(frames, DEFAULT_FRAMES))))


def compare(scene: SceneName, methods: Iterable[Method], frames: int | None = None, **settings: Any) -> dict[str, Run]:
    """The same run under each method, by the method's name. A second function of the same name is "name 2"."""
    runs: dict[str, Run] = {}
    for method in dict.fromkeys(methods):
        name = name_of(method)
        free = (each for n in itertools.count(1) if (each := name if n == 1 else f"{name} {n}") not in runs)
        runs[next(free)] = run(scene, method, frames, **settings)
    return runs


def frames_of(script: Script, count: int) -> Iterator[Frame]:
    for moment, _ in itertools.islice(script.play(), 1, count + 1):
        yield replace(moment.frame, stats=moment.preset.stats(moment.state, moment.settings))
