"""What a search has to say, once for the terminal, the page and `--json`."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from hitbench.scenes.model.blame import Blame
from hitbench.scenes.referee.faults import KIND_OF
from hitbench.scenes.search.probing.probe import Probe

from .diagram import Diagram
from .pages import write_page

_MOST_PRINTED = 12


class Section(NamedTuple):
    """One finding."""

    kind: str
    headline: str
    texts: Sequence[str]
    """The first says what happened."""
    commands: Sequence[tuple[str, str]]
    """Things to copy, each with its purpose."""
    detail: str = ""
    diagram: Diagram | None = None
    picture: Image.Image | None = None
    blame: Blame | None = None
    caption: str = "The smallest scene found that shows it"
    """Of the picture."""

    def __str__(self) -> str:
        blamed = f"{self.blame.told}:\n    {self.blame.source.strip()}" if self.blame else ""
        lines = [*self.texts[:1], blamed, self.diagram.story if self.diagram else "", *self.texts[1:], self.detail]
        lines += [f"{purpose}: {text}" for purpose, text in self.commands if "\n" not in text]
        return "\n".join([f"{self.kind}: {self.headline}", *(textwrap.indent(line, "  ") for line in lines if line)])


class Report(NamedTuple):
    title: str
    intro: list[str]
    sections: list[Section]
    data: dict[str, Any]
    page: Path
    if_clean: str = "No faults."
    probe: Probe | None = None
    """For its map of faults over speed and direction."""
    level: Image.Image | None = None

    def published(self, as_json: bool) -> Any:
        """Writes the page, and gives what to print."""
        write_page(self.page, "findings.html", **self._asdict(), kinds=KIND_OF)
        if as_json:
            return self.data | {"report": self.page}
        parts = [f"{self.title}: " + "\n".join(self.intro), *map(str, self.sections[:_MOST_PRINTED])]
        if more := self.sections[_MOST_PRINTED:]:
            parts.append(f"The report has {len(more)} more.")
        return "\n\n".join([*parts, f"{'' if self.sections else f'{self.if_clean} '}Report: {self.page}"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
