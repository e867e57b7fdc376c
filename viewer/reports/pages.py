"""Reports as single HTML files, with their pictures and styles inside."""

import base64
import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.palette import Color

from ..render.capture import png_bytes


def write_page(path: Path, template: str, **values: Any) -> None:
    """Every value is escaped. A template extends page.html, and parts.html has a figure and a command to copy."""
    import jinja2  # only here: most commands write no page

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(data_url=_data_url, css=_css)
    write_whole(path, pages.get_template(template).render(values).encode(errors="replace"))


def command_line(arguments: Sequence[str]) -> str:
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)


def _data_url(image: Image.Image) -> str:
    return f"data:image/png;base64,{base64.b64encode(png_bytes(image)).decode()}"


def _css(color: Color) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in color)
