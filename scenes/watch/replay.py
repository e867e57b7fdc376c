"""Replay files: the keys that lead to one finding, and what had been learned of the game by then."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from ..formats.files import check_format, convert, decode, read_bytes, reading
from ..formats.json_lines import parse_object
from ..model.errors import InputError, unknown
from ..model.rects import Rect
from ..referee import KINDS
from .frames import Input
from .game import checked_body

FORMAT = 1
MOST_FRAMES = 10**6


class Hold(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    frames: Annotated[int, Meta(ge=1, le=MOST_FRAMES)]
    keys: tuple[str, ...] = ()
    mouse: tuple[int, int] = (0, 0)


class Replay(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    format: int = FORMAT
    kind: str
    at: Rect
    """Where the body was as the faulty frame began."""
    seed: int
    body: str
    keys: str
    allow: str = ""
    flag: tuple[str, bool] | None = None
    solids: list[Rect] = []
    one_way: list[Rect] = []
    runs: list[list[Hold]]
    """Each from the start of the game."""

    def text(self) -> bytes:
        fields = msgspec.structs.asdict(self).items()
        return b"{\n" + b",\n".join(b'  "%s": %s' % (k.encode(), msgspec.json.encode(v)) for k, v in fields) + b"\n}\n"


def holds(inputs: Sequence[Input]) -> list[Hold]:
    return [Hold(len(list(same)), *held) for held, same in itertools.groupby(inputs)]


def inputs_of(run: Sequence[Hold]) -> list[Input]:
    return [held for hold in run for held in [Input(hold.keys, hold.mouse)] * hold.frames]


def read_replay(path: Path) -> Replay:
    with reading(path):
        table = parse_object(decode(read_bytes(path)))
        check_format(table.pop("format", FORMAT), FORMAT)
        replay = convert(table, Replay)
        checked_body(replay.body)
        if replay.kind not in KINDS:
            raise unknown("fault", replay.kind, KINDS)
        if not 0 < sum(hold.frames for run in replay.runs for hold in run) <= MOST_FRAMES:
            raise InputError(f"a replay has from 1 to {MOST_FRAMES:,} frames")
        return replay
