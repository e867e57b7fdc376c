"""Writes what `check` found as files that the other commands open."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...formats.files import write_whole
from ...formats.scene_file import SceneFile, scene_text
from ...model.rects import RectMove, tidy
from ..trial import Finding
from .single_moves import outcome_of

_SPARE_FRAMES = 10  # code with state in its globals may come to its fault a little later in a new process


class Case(NamedTuple):
    scene: Path
    """For any method to play."""
    trace: Path | None
    """The faulty move as the function made it, if that is between rects."""
    test: Path
    test_text: str


def write_case(out: Path, finding: Finding, is_3d: bool, function: str, options: Mapping[str, Any]) -> Case:
    """`options` are further arguments of `assert_sound`."""
    (trial, frame, mark, is_uneven), kind = finding.example, finding.kind
    outcome, scene = outcome_of(mark), scene_text(SceneFile(trial.scene, "exact", trial.fps, str(finding.allow)))
    arguments = [_quoted(function)] * bool(function)
    arguments += [f"{name}={True if value is True else _quoted(value)}" for name, value in options.items() if value]
    if is_3d or trial.frames > 1:
        arguments += [
            f"frames={min(frame + _SPARE_FRAMES, trial.frames)}",
            *["mirrored=True"] * is_uneven,
            f'scene="""\n{scene}"""',
        ]
    else:
        arguments += [f"allow={_quoted(str(finding.allow))}"] * bool(str(finding.allow)) + _rect_arguments(
            outcome.asked
        )
    lines = [
        "from hitbench.scenes.usercode.testing import assert_sound\n\n",
        f"def test_no_{kind}():",
        "    assert_sound(",
        *(f"        {argument}," for argument in arguments),
        "    )\n",
    ]
    # The test's name is not one that pytest collects by itself: a report must not fail the user's suite.
    trace = None if is_3d and trial.frames > 1 else out / f"{kind}.jsonl"
    case = Case(out / f"{kind}.toml", trace, out / f"{kind}-test.py", "\n".join(lines))
    write_whole(case.scene, scene.encode())
    write_whole(case.test, case.test_text.encode(errors="backslashreplace"))
    if trace:
        write_whole(trace, f"{json.dumps(outcome.line())}\n".encode())
    return case


def _rect_arguments(asked: RectMove) -> list[str]:
    solids = [tuple(tidy(solid)) for solid in asked.solids]
    return [f"rect={tuple(tidy(asked.rect))}", f"move={tuple(tidy(asked.move))}", f"solids={solids}"]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
