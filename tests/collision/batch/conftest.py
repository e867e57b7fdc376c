import pytest

from hitbench.collision.batch import compiler
from hitbench.collision.kernel import KERNELS


@pytest.fixture
def stop_compiling(monkeypatch):
    """Once this is called, every kernel runs as plain Python."""
    return lambda: monkeypatch.setattr(compiler, "_compiled", {function: function for function in KERNELS})
