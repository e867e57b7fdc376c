"""Compiled kernels are kept on disk, but never outlive their source, and the disk is optional."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hitbench.collision

SCRIPT = """
from copied import batch
from copied.batch import compiler
from copied.broadphase.brute_force import _every_pair

pairs = batch.close_pairs([[0, 0, 0], [1, 0, 0]], 1)
print(len(pairs), "loaded" if compiler.compiled(_every_pair).__wrapped__.stats.cache_hits else "compiled")
"""


@pytest.fixture
def package(tmp_path):
    source = Path(hitbench.collision.__file__).parent
    return shutil.copytree(source, tmp_path / "copied", ignore=shutil.ignore_patterns("__pycache__"))


def run(package, first="", **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")} | variables
    done = subprocess.run(
        [sys.executable, "-c", first + SCRIPT], cwd=package.parent, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_the_cache_is_reused_until_it_is_damaged_or_any_source_file_changes(package):
    assert run(package) == "1 compiled"
    for pattern, kept in (("*.nbi", 0), ("*.nbc", 100)):
        [file] = package.rglob(pattern)
        file.write_bytes(file.read_bytes()[:kept])
        assert run(package) == "1 compiled"
    assert run(package) == "1 loaded"
    callee = package / "broadphase" / "pairs.py"
    callee.write_text(callee.read_text("utf-8").replace("<= reach * reach", "< reach * reach"), "utf-8")
    assert run(package) == "0 compiled"


def test_with_nowhere_to_write(package):
    # A file where a folder is wanted stops even root, whom permissions do not.
    blocked = package / "batch" / "__pycache__"
    blocked.touch()
    assert run(package, HOME=str(blocked), XDG_CACHE_HOME=str(blocked), LOCALAPPDATA=str(blocked)) == "1 compiled"
    assert not list(package.parent.rglob("*.nbi"))


def test_with_a_full_disk(package):
    pytest.importorskip("resource")
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
    assert run(package, fill, PYTHONDONTWRITEBYTECODE="1") == "1 compiled"
