"""Writes what `check` found as files that the other commands open."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..formats.files import write_whole
from ..formats.scene_file import FORMAT, SceneFile, scene_text
from ..model.rects import FPS
from ..presets._pair import pair_text
from ..referee.rect_moves import Outcome
from ..usercode.testing import pytest_text
from .queries import Wrong


class Case(NamedTuple):
    scene: Path
    """The move as the first frame of a scene, for any method to make."""
    trace: Path
    """The move as the function made it."""
    test: Path
    test_text: str


def write_case(out: Path, outcome: Outcome, is_3d: bool, function: str, options: Mapping[str, str]) -> Case:
    assert outcome.fault
    kind = outcome.fault.kind
    # The test's name is not one that pytest collects by itself: a report must not fail the user's suite.
    case = Case(
        out / f"{kind}.toml", out / f"{kind}.jsonl", out / f"{kind}-test.py", pytest_text(outcome, function, options)
    )
    scene = SceneFile(outcome.trial.scene(deep=is_3d), "exact", FPS, options.get("allow", ""))
    write_whole(case.scene, scene_text(scene).encode())
    write_whole(case.trace, f"{json.dumps(outcome.line())}\n".encode())
    write_whole(case.test, case.test_text.encode(errors="backslashreplace"))
    return case


def write_pairs(out: Path, query: str, wrong: list[Wrong]) -> list[Path]:
    """A file for each, which opens in the preset of the query's name."""
    paths = [out / query / f"{each.kind}-{number}.toml" for number, each in enumerate(wrong, 1)]
    for path, each in zip(paths, wrong, strict=True):
        head = f'# {each.kind}: {each.family}\nformat = {FORMAT}\npreset = "{query}"\n'
        write_whole(path, f'{head}pair = "{pair_text(each.a, each.b)}"\n'.encode())
    return paths
