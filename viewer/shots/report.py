"""One page that shows what changed."""

from collections.abc import Sequence
from pathlib import Path

from hitbench.scenes.formats.files import writing

from ..render.capture import picture
from ..reports.pages import write_page
from .checking import Outcome
from .pixels import difference

_TITLE = "Screenshot regressions"


def write_report(path: Path, outcomes: Sequence[Outcome]) -> None:
    wrong = [outcome for outcome in outcomes if outcome.is_wrong]
    write_page(path, "shots.html", title=_TITLE, wrong=wrong, total=len(outcomes), draw=picture, difference=difference)


def remove_report(path: Path) -> None:
    """Once what it shows has been put right. Any other page of that name stays."""
    with writing(path):
        if path.is_file() and f"<title>{_TITLE}</title>".encode() in path.read_bytes():
            path.unlink()
