"""Installing and starting on Windows and macOS."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from support.cli import ROOT

AS_ON_WINDOWS = """
import os, sys, types, typer.core
from hitbench.viewer import cli
typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
cli.sys = types.SimpleNamespace(**vars(sys) | {"platform": "win32"})
sys.stdout.reconfigure(encoding="cp1252")
cli.main()
"""


def test_on_windows_a_pattern_is_no_file_name_but_a_tilde_is_home_and_a_pipe_gets_utf8(tmp_path):
    Path("Plan.txt").touch()
    shutil.copy(ROOT / "examples/levels/cave.tmx", "洞窟.tmx")
    env = os.environ | {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "PYTHONIOENCODING": ""}
    words = [sys.executable, "-c", AS_ON_WINDOWS, "info", "~/洞窟.tmx", "--solid", "Pla*"]
    told = subprocess.run(words, env=env, capture_output=True, encoding="utf-8")
    assert "洞窟.tmx" in told.stdout and "4 one-way" in told.stdout, told.stderr


@pytest.mark.parametrize(("name", "last", "later"), [("imgui-bundle", "1.92.5", "1.93.0"), ("numba", "0.62.1", "0.68")])
def test_only_an_intel_mac_is_held_to_its_last_wheels(name, last, later):
    required = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    required = [each for each in required if each.name == name]

    def allows(version, **system):
        return all(version in each.specifier for each in required if not each.marker or each.marker.evaluate(system))

    assert allows(last, sys_platform="darwin", platform_machine="x86_64")
    assert not allows(later, sys_platform="darwin", platform_machine="x86_64")
    assert allows(later, sys_platform="darwin", platform_machine="arm64")
    assert allows(later, sys_platform="linux", platform_machine="x86_64")


def test_start_asks_for_wheels_only_and_names_the_system_that_lacks_one(monkeypatch):
    start, commands = runpy.run_path(shutil.copy(ROOT / "start.py", ".")), []
    Path("pyproject.toml").touch()
    monkeypatch.setattr(subprocess, "call", lambda words, **_: commands.append(" ".join(words)) or "install" in words)
    with pytest.raises(SystemExit, match=f"no wheel for Python {platform.python_version()} on "):
        start["main"]([])
    assert "--only-binary :all:" in commands[-1]
