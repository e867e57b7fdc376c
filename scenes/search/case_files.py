"""Writes what `check` found as files that the other commands open."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..formats.files import write_whole
from ..formats.scene_file import SceneFile, scene_text
from ..model.rects import tidy
from ..presets._pair import pair_text
from ..referee.rect_moves import Outcome
from .queries import Wrong
from .single_moves import outcome_of
from .trial import Sighting


class Case(NamedTuple):
    scene: Path
    """The move as the first frame of a scene, for any method to make."""
    trace: Path
    """The move as the function made it."""
    test: Path
    test_text: str


def write_case(out: Path, example: Sighting, function: str, options: Mapping[str, str]) -> Case:
    kind, outcome = example.fault.kind, outcome_of(example)
    # The test's name is not one that pytest collects by itself: a report must not fail the user's suite.
    case = Case(
        out / f"{kind}.toml", out / f"{kind}.jsonl", out / f"{kind}-test.py", _pytest_text(outcome, function, options)
    )
    scene = SceneFile(example.trial.scene, "exact", example.trial.fps, options.get("allow", ""))
    write_whole(case.scene, scene_text(scene).encode())
    write_whole(case.trace, f"{json.dumps(outcome.line())}\n".encode())
    write_whole(case.test, case.test_text.encode(errors="backslashreplace"))
    return case


def write_pairs(out: Path, query: str, wrong: list[Wrong]) -> list[Path]:
    """A file for each, which opens in the preset of the query's name."""
    paths = [out / query / f"{each.kind}-{number}.toml" for number, each in enumerate(wrong, 1)]
    for path, each in zip(paths, wrong, strict=True):
        head = f'# {each.kind}: {each.family}\nformat = 1\npreset = "{query}"\n'
        write_whole(path, f'{head}pair = "{pair_text(each.a, each.b)}"\n'.encode())
    return paths


def _pytest_text(outcome: Outcome, function: str, options: Mapping[str, str]) -> str:
    """`options` are further arguments of `assert_sound`."""
    asked, fault = outcome.asked, outcome.fault
    assert fault
    options = {**options, "plane": "" if asked.plane == "xy" else asked.plane}
    arguments = [
        *([_quoted(function)] if function else []),
        *(f"{name}={_quoted(value)}" for name, value in options.items() if value),
        f"rect={tuple(tidy(asked.rect))}",
        f"move={tuple(tidy(asked.move))}",
        f"solids={[tuple(tidy(solid)) for solid in asked.solids]}",
    ]
    lines = [
        "from hitbench.scenes.usercode.testing import assert_sound\n\n",
        f"def test_no_{fault.kind}():",
        "    assert_sound(",
        *(f"        {argument}," for argument in arguments),
        "    )\n",
    ]
    return "\n".join(lines)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
