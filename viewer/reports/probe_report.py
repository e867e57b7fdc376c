"""A probe's result as one page: a map of faults over speed and direction, and a picture of each."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from hitbench.scenes.palette import FAULT_STYLES
from hitbench.scenes.search.probe import Aim, Probe

from .pages import command_block, css_color, figure, write_page


class Finding(NamedTuple):
    title: str
    sentence: str
    traceback: str
    command: str
    picture: Image.Image | None


def write_probe_report(path: Path, title: str, coverage: str, overview: str, findings: Sequence[Finding]) -> None:
    verdict = "" if findings else "<p>No fault was found. That is no proof: only what is listed below was tried.</p>"
    write_page(path, title, [verdict, f"<p class=quiet>{escape(coverage)}</p>", overview, *map(_section, findings)])


def fault_map(probe: Probe) -> str:
    head = "".join(f"<th>{speed:,.4g}</th>" for speed in probe.speeds)
    rows = (
        f"<tr><th>{_aim_name(way)}</th>{''.join(_cells(probe, way))}</tr>"
        for way in sorted(probe.aims, key=lambda a: (a.heading, -a.direction))
    )
    legend = " ".join(f"{_chip(kind)} {kind}" for kind in probe.onsets)
    return (
        "<section><h2>Faults by speed and direction</h2>"
        f"<div class=map><table><tr><th>speed</th>{head}</tr>{''.join(rows)}</table></div><p>{legend}</p></section>"
    )


def _cells(probe: Probe, way: Aim) -> Iterator[str]:
    return (f"<td>{''.join(map(_chip, sorted(probe.cells[way, speed])))}</td>" for speed in probe.speeds)


def _chip(kind: str) -> str:
    letter, color = FAULT_STYLES[kind]
    return f'<b class=chip title={kind} style="background:{css_color(color)}">{letter}</b>'


def _aim_name(way: Aim) -> str:
    return f"{way.direction:.4g}°" + (f", heading {way.heading:.4g}°" if way.heading else "")


def _section(finding: Finding) -> str:
    parts = [f"<h2>{escape(finding.title)}</h2>", f"<p>{escape(finding.sentence)}</p>"]
    if finding.traceback:
        parts.append(f"<pre>{escape(finding.traceback)}</pre>")
    if finding.picture:
        parts.append(f"<div class=row>{figure(finding.picture, 'The smallest scene found that shows it')}</div>")
    return f"<section>{''.join(parts)}{command_block('Open it', finding.command)}</section>"
