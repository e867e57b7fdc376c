"""Draws pictures off the screen."""

from collections.abc import Callable, Sequence
from functools import cache

from OpenGL import GL
from PIL import Image

from hitbench.scenes import Drawing, InputError
from hitbench.scenes.playback.moment import Moment

from .camera import Orbit, Rect
from .renderer import Renderer

_OWN_VIEW = Orbit()


class Studio:
    def __init__(self) -> None:
        self._renderer = Renderer()
        self._framebuffer, self._buffers = GL.glGenFramebuffers(1), GL.glGenRenderbuffers(2)
        self._size = (0, 0)

    def picture(
        self,
        moment: Moment,
        size: tuple[int, int],
        orbit: Orbit = _OWN_VIEW,
        drawings: Sequence[Drawing] | None = None,
        labeled: bool = True,
    ) -> Image.Image:
        shown = drawings or moment.drawings()
        return self.drawn(size, lambda renderer, area, scale: renderer.draw(moment, shown, area, orbit, scale, labeled))

    def drawn(self, size: tuple[int, int], draw: Callable[[Renderer, Rect, float], object]) -> Image.Image:
        # Text shrinks less than the picture does, to stay readable.
        scale = min(size[0] / 1280, size[1] / 720)
        scale = scale**0.7 if scale < 1 else scale
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._framebuffer)
        try:
            self._resize(size)
            self._renderer.begin(*size)
            try:
                draw(self._renderer, Rect(0, 0, *size), scale)
            finally:
                self._renderer.finish()
            pixels = GL.glReadPixels(0, 0, *size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        finally:
            GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        return Image.frombytes("RGB", size, bytes(pixels), "raw", "RGBX", 0, -1)

    def _resize(self, size: tuple[int, int]) -> None:
        if size == self._size:
            return
        if max(size) > (largest := int(GL.glGetIntegerv(GL.GL_MAX_RENDERBUFFER_SIZE))):
            raise InputError(f"size is past this graphics driver's limit of {largest} pixels a side")
        # Our own buffers, because the default one has only 16 bits of color when there is no display.
        kinds = ((GL.GL_RGBA8, GL.GL_COLOR_ATTACHMENT0), (GL.GL_DEPTH_COMPONENT24, GL.GL_DEPTH_ATTACHMENT))
        for buffer, (storage, attachment) in zip(self._buffers, kinds, strict=True):
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
            GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, storage, *size)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, buffer)
        self._size = size


shared_studio = cache(Studio)
