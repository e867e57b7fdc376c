"""Screenshot regressions in your own pytest suite: the `hitbench_shot` fixture, and `--hitbench-update`.

pytest loads this in every run, whatever its version, so nothing at the top level may need a recent one.
"""

from __future__ import annotations  # pytest 6 has none of the types that are named here

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

__all__ = ["hitbench_shot"]

_OUTDATED = ("hitbench baseline", "outdated")  # put in a test's report, which reaches us from any xdist worker


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--hitbench-update", action="store_true", help="renew the hitbench baselines that differ")


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    passed = terminalreporter.stats.get("passed", [])
    if count := sum(tuple(note) == _OUTDATED for report in passed for note in report.user_properties):
        terminalreporter.write_line(
            f"hitbench compared only the numbers of {count} of its baselines, which have another release's look. "
            "pytest --hitbench-update will renew their pictures."
        )


@pytest.fixture
def hitbench_shot(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Callable[..., None]:
    """Checks a picture against `baselines/NAME.png` beside the test's file.

    hitbench_shot("box-response", frame=45, method="stop", speed=48)

    Also takes `name` (by default the file's and the test's), `size`, `form`, `rect`, and any of the scene's settings.
    """
    # Imported here, so that a suite that never uses the fixture pays nothing for the plugin.
    from hitbench.scenes import InputError
    from hitbench.scenes.playback.options import Options

    from .render.capture import parse_size
    from .shots.checking import check, update
    from .shots.report import remove_report, write_report
    from .shots.shot import DEFAULT_SIZE, Shot, file_name

    file = Path(getattr(request, "path", None) or request.node.fspath)  # `path` came with pytest 7
    root, claims = request.config.rootpath, _Claims(request.config, tmp_path_factory.getbasetemp())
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
        own = ".".join([file.stem, *request.node.nodeid.split("::")[1:]])
        calls.append(name := name or (f"{own}-{len(calls) + 1}" if calls else own))
        given = {option: settings.pop(option, None) for option in ("method", "fps", "form", "rect")}
        options = Options.of(values=settings, **given)
        wanted = Shot(name, os.fspath(scene), options, file.parent, frame, parse_size(size), root)
        caller = f"{request.node.nodeid}, shot {len(calls)}"
        if (first := claims.claim(wanted.baseline, caller)) != caller:
            raise InputError(f"duplicate name: {name!r} is already used by {first}")

        outcomes = check([wanted])
        [outcome] = update(outcomes) if request.config.getoption("--hitbench-update") else outcomes
        report = root / "hitbench-report" / f"{file_name(name)}.html"
        if outcome.is_wrong:
            claims.claim(report, caller)
            write_report(report, [outcome])
            advice = outcome.crash.advice if outcome.crash else "If this is meant, run pytest --hitbench-update"
            pytest.fail(f"shot {name!r}: {outcome.summary}.\n{advice}\nSee {report}")
        if not claims.is_claimed(report):  # a shot in another folder may have the same name, and have just failed
            remove_report(report)
        if outcome.is_outdated and outcome.status == "passed":
            request.node.user_properties.append(_OUTDATED)

    return shot


class _Claims:
    """Which test uses which file in this run. It is kept on disk, where every xdist worker sees it."""

    def __init__(self, config: pytest.Config, temporary: Path) -> None:
        worker = getattr(config, "workerinput", None)
        self._folder = temporary.parent / f"hitbench-{worker['testrunuid']}" if worker else temporary / "hitbench"
        self._folder.mkdir(exist_ok=True)

    def claim(self, path: Path, caller: str) -> str:
        """Returns who claimed it first."""
        with self._callers(path).open("ab") as callers:
            callers.write(caller.encode() + b"\0")
        return self._callers(path).read_bytes().partition(b"\0")[0].decode()

    def is_claimed(self, path: Path) -> bool:
        return self._callers(path).exists()

    def _callers(self, path: Path) -> Path:
        return self._folder / hashlib.sha256(os.fsencode(str(path).casefold())).hexdigest()
