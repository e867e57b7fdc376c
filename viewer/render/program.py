"""A shader that draws one small mesh many times over."""

import ctypes
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL
from OpenGL.GL import shaders

__all__: list[str] = []

Layout = Mapping[str, int]
"""Each attribute's name, and its number of floats."""


class Instanced:
    def __init__(self, shader: str, mesh: ArrayLike, per_vertex: Layout, per_instance: Layout) -> None:
        self._array = GL.glGenVertexArrays(1)
        GL.glBindVertexArray(self._array)
        self._program = _compile(shader)
        self._locations: dict[str, int] = {}
        vertices = np.asarray(mesh, np.float32)
        self._count = len(vertices)
        self._attach(per_vertex, divisor=0)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, vertices, GL.GL_STATIC_DRAW)
        self._instances = self._attach(per_instance, divisor=1)

    def set(self, uniforms: Mapping[str, Any]) -> None:
        GL.glUseProgram(self._program)
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = GL.glGetUniformLocation(self._program, name)
            if isinstance(value, np.ndarray):
                GL.glUniformMatrix3fv(self._locations[name], 1, True, value)
            elif isinstance(value, tuple):
                GL.glUniform2f(self._locations[name], *value)
            else:
                GL.glUniform1f(self._locations[name], value)

    def draw(self, instances: ArrayLike) -> None:
        rows = np.ascontiguousarray(instances, np.float32)
        if len(rows):
            GL.glUseProgram(self._program)
            GL.glBindVertexArray(self._array)
            GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._instances)
            GL.glBufferData(GL.GL_ARRAY_BUFFER, rows, GL.GL_STREAM_DRAW)
            GL.glDrawArraysInstanced(GL.GL_TRIANGLES, 0, self._count, len(rows))

    def _attach(self, layout: Layout, divisor: int) -> Any:
        buffer, offset = GL.glGenBuffers(1), 0
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        for name, floats in layout.items():
            location = GL.glGetAttribLocation(self._program, name)
            GL.glEnableVertexAttribArray(location)
            GL.glVertexAttribPointer(
                location, floats, GL.GL_FLOAT, False, 4 * sum(layout.values()), ctypes.c_void_p(offset)
            )
            GL.glVertexAttribDivisor(location, divisor)
            offset += 4 * floats
        return buffer


def _compile(name: str) -> Any:
    folder = Path(__file__).parent
    source = (folder / "common.glsl").read_text() + (folder / f"{name}.glsl").read_text()
    vertex = shaders.compileShader(f"#version 330 core\n#define VERTEX\n{source}", GL.GL_VERTEX_SHADER)
    fragment = shaders.compileShader(f"#version 330 core\n{source}", GL.GL_FRAGMENT_SHADER)
    return shaders.compileProgram(vertex, fragment, validate=False)
