"""A shader that draws one small mesh many times over."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL
from OpenGL.GL import shaders

from hitbench.collision.broadphase.pairs import Floats

from .instances import CUBE

Layout = Mapping[str, int]
"""Each attribute's name, and its number of floats."""


class Instanced:
    def __init__(self, shader: str, mesh: ArrayLike, per_vertex: Layout, per_instance: Layout) -> None:
        self.culling = GL.glEnable if mesh is CUBE else GL.glDisable  # only a closed mesh hides its own back faces
        self.program, self.per_vertex, self.per_instance = _compile(shader), per_vertex, per_instance
        self.corners, self.mesh = np.asarray(mesh, np.float32), GL.glGenBuffers(1)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self.mesh)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, self.corners, GL.GL_STATIC_DRAW)
        self.location = cache(lambda name: GL.glGetUniformLocation(self.program, name))
        self._stream = Uploaded(self)

    def set(self, uniforms: Mapping[str, Any]) -> None:
        GL.glUseProgram(self.program)
        for name, value in uniforms.items():
            if isinstance(value, np.ndarray):
                GL.glUniformMatrix3fv(self.location(name), 1, True, value)
            elif isinstance(value, tuple):
                GL.glUniform2f(self.location(name), *value)
            else:
                GL.glUniform1f(self.location(name), value)

    def draw(self, instances: Floats) -> None:
        """For what changes every frame."""
        if len(instances):
            self._stream.fill(instances, GL.GL_STREAM_DRAW).draw((0.0, 0.0, 0.0))

    def upload(self, instances: Floats) -> Uploaded:
        """For what never changes."""
        return Uploaded(self).fill(instances, GL.GL_STATIC_DRAW)


class Uploaded:
    """Instances on the graphics card."""

    def __init__(self, shader: Instanced) -> None:
        self._shader, self._count = shader, 0
        self._array, self._buffer = GL.glGenVertexArrays(1), GL.glGenBuffers(1)
        GL.glBindVertexArray(self._array)
        self._attach(shader.mesh, shader.per_vertex, divisor=0)
        self._attach(self._buffer, shader.per_instance, divisor=1)

    def fill(self, instances: Floats, usage: int) -> Uploaded:
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, np.ascontiguousarray(instances, np.float32), usage)
        self._count = len(instances)
        return self

    def draw(self, shift: Iterable[float]) -> None:
        GL.glUseProgram(self._shader.program)
        GL.glUniform3f(self._shader.location("shift"), *shift)
        self._shader.culling(GL.GL_CULL_FACE)
        GL.glBindVertexArray(self._array)
        GL.glDrawArraysInstanced(GL.GL_TRIANGLES, 0, len(self._shader.corners), self._count)

    def release(self) -> None:
        GL.glDeleteBuffers(1, [self._buffer])
        GL.glDeleteVertexArrays(1, [self._array])

    def _attach(self, buffer: int, layout: Layout, divisor: int) -> None:
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        stride, offset = 4 * sum(layout.values()), 0
        for name, floats in layout.items():
            location = GL.glGetAttribLocation(self._shader.program, name)
            GL.glEnableVertexAttribArray(location)
            GL.glVertexAttribPointer(location, floats, GL.GL_FLOAT, False, stride, ctypes.c_void_p(offset))
            GL.glVertexAttribDivisor(location, divisor)
            offset += 4 * floats


def _compile(name: str) -> Any:
    folder = Path(__file__).parent
    source = (folder / "common.glsl").read_text() + (folder / f"{name}.glsl").read_text()
    vertex = shaders.compileShader(f"#version 330 core\n#define VERTEX\n{source}", GL.GL_VERTEX_SHADER)
    fragment = shaders.compileShader(f"#version 330 core\n{source}", GL.GL_FRAGMENT_SHADER)
    return shaders.compileProgram(vertex, fragment, validate=False)
