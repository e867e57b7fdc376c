"""Reports as single HTML files, with their pictures and styles inside."""

import base64
import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from PIL import Image

from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.palette import Color

from ..render.capture import png_bytes


def write_page(path: Path, title: str, parts: Iterable[str]) -> None:
    """The parts are HTML already; whatever came from a user must have been escaped."""
    style = (Path(__file__).parent / "pages.css").read_text()
    head = f'<meta charset=utf-8><meta name=viewport content="width=device-width"><title>{escape(title)}</title>'
    page = f"<!doctype html><html lang=en><head>{head}<style>{style}</style></head><body><h1>{escape(title)}</h1>"
    write_whole(path, "\n".join([page, *parts, "</body></html>\n"]).encode(errors="replace"))


def image_tag(image: Image.Image, description: str) -> str:
    return (
        f'<img alt="{escape(description)}" src="data:image/png;base64,{base64.b64encode(png_bytes(image)).decode()}">'
    )


def figure(image: Image.Image, caption: str) -> str:
    return f"<figure>{image_tag(image, caption)}<figcaption>{escape(caption)}</figcaption></figure>"


def css_color(color: Color) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in color[:3])


def command_block(purpose: str, command: str) -> str:
    return f"<p>{escape(purpose)}:</p><pre>{escape(command)}</pre>"


def command_line(arguments: Sequence[str]) -> str:
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)
