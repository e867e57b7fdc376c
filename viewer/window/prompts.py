"""What the window may have to ask before it goes on. `dialogs` puts them on the screen."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple


class Choice(NamedTuple):
    text: str
    answers: Mapping[str, Callable[[], None]]
    """By their buttons. There is always Cancel too."""


class FileChoice(NamedTuple):
    title: str
    start: Path
    """The folder to open from, or the file to suggest for saving."""
    then: Callable[[Path], None]
    saves: bool = False
    replaces: bool = True
    """Whether saving to a file that exists loses what it holds."""


Prompt = Choice | FileChoice
