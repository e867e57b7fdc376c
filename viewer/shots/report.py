"""One page that shows what changed."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..reports.pages import command_block, figure, image_tag, write_page
from .checking import Outcome
from .pixels import difference


def write_report(path: Path, outcomes: Sequence[Outcome]) -> None:
    wrong = [outcome for outcome in outcomes if outcome.status != "passed"]
    intro = f"<p>{len(wrong)} of {len(outcomes)} did not pass. If a change is meant, update its baseline.</p>"
    write_page(path, "Screenshot regressions", [intro, *map(_section, wrong)])


def _section(outcome: Outcome) -> str:
    shot, old, new = outcome.shot, outcome.old, outcome.new
    assert new is not None
    parts = [
        f"<h2>{escape(shot.name)} <span class=bad>{outcome.status}</span></h2>",
        f"<p>{escape(outcome.summary[0].upper() + outcome.summary[1:])}.</p>",
    ]
    pictures = [figure(old.image, "Baseline")] if old else []
    pictures.append(figure(new.image, "New"))
    if old and old.image.size == new.image.size:
        pictures.append(
            figure(difference(old.image, new.image), "Difference: magenta fails, yellow is within what drivers vary")
        )
        parts.append(
            f'<div class=wipe style="max-width:{max(640, new.image.width)}px">'
            f"<div>{image_tag(new.image, 'New')}{image_tag(old.image, 'Baseline')}</div>"
            '<input type=range aria-label="Baseline on the left, new on the right" '
            "oninput=\"this.parentNode.style.setProperty('--at', this.value + '%')\">"
            "<p><span>Baseline</span><span>New</span></p></div>"
        )
    parts.append(f"<div class=row>{''.join(pictures)}</div>")
    last = len(new.numbers) - 1
    parts.append(command_block("Open this frame", shot.command(last)))
    if outcome.parting and outcome.parting.frame < last:
        parts.append(command_block("Open the frame at which the numbers part", shot.command(outcome.parting.frame)))
    return f"<section>{''.join(parts)}</section>"
