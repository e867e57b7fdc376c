"""Sound character controllers as games write them. Setting a class's `bug` to a name below plants that bug in it.

The kinds of fault beside each bug are model-labelled.
"""

from typing import NamedTuple


class Controller(NamedTuple):
    spec: str
    bugs: dict[str, set[str]]  # each with the kinds of fault that would rightly name it
    allow: str = ""  # what its author would declare
    solids: str = "boxes"  # or "tiles", or "any"
    bodies: tuple[str, ...] = ("box",)
    top_speed: float = 0  # a frame, along each axis
    skin: float = 0
    rounding: float = 0
    rides: bool = False  # whether it handles solids that move
    bounces: bool = False


def _bugs(table):
    return {name: set(kinds.split()) for name, kinds in table.items()}


ROUND = ("sphere", "capsule")

CONTROLLERS = {
    "remainder": Controller("pixels.py:Remainder.move", rounding=1, bugs=_bugs({
        "remainder dropped": "drift",
        "negative remainder dropped": "drift",
        "one remainder for both axes": "drift creep",
        "blocked pixels saved up": "fling drift stick",
        "a wall ends the move": "hover stick",
        "grounded only on a hit": "jitter",
    })),
    "stairs": Controller("pixels.py:Stairs.move", allow="step=4,snap=4", rounding=1, bugs=_bugs({
        "floored with no remainder": "drift",
        "truncated but carried as floored": "drift stick",
        "step range one short": "stick",
        "steps twice as high": "fling tunnel",
        "only the feet need room": "sink tunnel",
        "ground looked for after the move": "hop",
        "snaps while rising": "stick drift",
        "snaps with no ground below": "drift fling",
    })),
    "subpixel": Controller("pixels.py:Subpixel.move", rounding=1, bugs=_bugs({
        "speed shifted down to eighths": "drift",
        "a hit clears both fractions": "drift stick hover",
        "width used for height": "sink gap tunnel hover",
    })),
    "tiles": Controller("platformers.py:Tiles.move", solids="tiles", top_speed=12, bugs=_bugs({
        "cells truncated toward zero": "sink gap fling tunnel stick drift",
        "far edge counts as inside": "stick snag fling hover gap",
        "put a pixel clear of the tile": "gap jitter fling",
    })),
    "coyote": Controller("platformers.py:Coyote.move", bugs=_bugs({
        "no fall during the grace": "hover drift",
        "a wall counts as ground": "hover stick",
        "landing ends the steps": "stick snag gap drift",
        "steps capped at three": "tunnel",
    })),
    "corners": Controller("platformers.py:Corners.move", allow="nudge=4", bugs=_bugs({
        "nudges too far": "fling tunnel drift",
        "nudges without looking": "sink",
        "nudge clamped instead of refused": "fling drift",
    })),
    "skinned": Controller("boxes.py:Skinned.step", skin=0.008, bugs=_bugs({
        "fall speed kept on the floor": "windup",
        "jump speed kept at the ceiling": "windup",
        "any hit zeroes the fall speed": "hover",
        "skin left out of the sweep": "jitter",
        "pushed back by the overshoot": "gap fling jitter sink",
        "slides for the whole frame again": "fling drift",
    })),
    "rider": Controller("boxes.py:Rider.step", rides=True, bugs=_bugs({
        "carried by every block": "creep",
        "carried before and after the sweep": "creep",
        "carried half as far": "creep",
        "ride added to the velocity": "creep",
        "not carried downward": "creep jitter",
        "solids swept as if still": "sink creep jitter",
    })),
    "voxel": Controller("boxes.py:Voxel.step", allow="step=0.5,snap=0.5", bugs=_bugs({
        "width used for height": "sink gap tunnel",
        "snap added to the step": "fling tunnel",
        "steps up without headroom": "sink tunnel",
        "a slow step is not worth it": "stick",
        "snaps while rising": "stick drift",
        "snap is only a frame's fall": "hop",
        "on the ground until a jump": "hover",
    })),
    "slider": Controller("rounded.py:Slider.step", solids="any", bodies=ROUND, bugs=_bugs({
        "gravity slides on any slope": "creep",
        "only the last plane": "stick gap jitter windup",
        "speed kept through a slide": "fling drift creep",
        "pushed off by half the overshoot": "gap fling jitter sink",
        "velocity never clipped": "windup",
    })),
    "walker": Controller("rounded.py:Walker.step", allow="snap=0.3", solids="any", bodies=ROUND, bugs=_bugs({
        "snap scaled by the time step": "hop",
        "gravity pass slides before the snap": "creep",
        "snaps while rising": "stick drift",
    })),
    "ball": Controller("rounded.py:Ball.step", solids="any", bodies=("sphere",), bounces=True, bugs=_bugs({
        "weak rebounds raised, not dropped": "jitter",
        "gravity feeds the bounce": "jitter",
        "rebound is one plus bounce": "fling jitter",
        "bounce damps the slide too": "stick gap drift",
    })),
}  # fmt: skip
