"""Screenshot regressions in your own pytest suite: the `hitbench_shot` fixture, and `--hitbench-update`."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

__all__ = ["hitbench_shot"]

_TAKEN = pytest.StashKey[dict[str, str]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--hitbench-update", action="store_true", help="renew the hitbench baselines that differ")


@pytest.fixture
def hitbench_shot(request: pytest.FixtureRequest) -> Callable[..., None]:
    """Checks a picture against `baselines/NAME.png` beside the test's file.

    hitbench_shot("box-response", frame=45, method="stop", speed=48)

    Also takes `name` (by default the file's and the test's), `size`, and any of the scene's settings.
    """
    # Imported here, so that a suite that never uses the fixture pays nothing for the plugin.
    from hitbench.scenes import InputError
    from hitbench.scenes.playback.options import Options

    from .render.capture import parse_size
    from .shots.checking import check, update
    from .shots.report import write_report
    from .shots.shot import DEFAULT_SIZE, Shot, file_name

    taken = request.config.stash.setdefault(_TAKEN, {})
    calls: list[str] = []

    def shot(
        scene: str | os.PathLike[str],
        frame: int | None = None,
        *,
        name: str = "",
        size: str = DEFAULT_SIZE,
        **settings: Any,
    ) -> None:
        __tracebackhide__ = True
        own = ".".join([request.path.stem, *request.node.nodeid.split("::")[1:]])
        calls.append(name := name or (f"{own}-{len(calls) + 1}" if calls else own))
        options = Options.of(method=settings.pop("method", ()), fps=settings.pop("fps", ()), values=settings)
        wanted = Shot(name, os.fspath(scene), options, request.path.parent, frame, parse_size(size))
        caller = f"{request.node.nodeid}, shot {len(calls)}"
        if (first := taken.setdefault(str(wanted.baseline).casefold(), caller)) != caller:
            raise InputError(f"duplicate name: {name!r} is already used by {first}")

        [outcome] = check([wanted])
        if request.config.getoption("--hitbench-update"):
            update([outcome])
        elif outcome.status != "passed":
            report = Path(request.config.rootpath) / "hitbench-report" / f"{file_name(name)}.html"
            write_report(report, [outcome])
            pytest.fail(
                f"shot {name!r}: {outcome.summary}.\nSee {report}\nIf this is meant, run pytest --hitbench-update"
            )

    return shot
