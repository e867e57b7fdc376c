"""Which key does what."""

from collections.abc import Callable
from typing import NamedTuple

from hitbench.collision import Vec3

from .bench import Bench
from .saving import toggle_recording


class Binding(NamedTuple):
    keys: tuple[str, ...]
    """pyglet's names for keys, or characters, which go by what is typed and so work on any layout."""
    action: Callable[[Bench], None]


STEERING = {
    key: Vec3(*map(float, way))
    for keys, way in (
        (("RIGHT", "D"), (1, 0, 0)),
        (("LEFT", "A"), (-1, 0, 0)),
        (("UP", "W"), (0, 1, 0)),
        (("DOWN", "S"), (0, -1, 0)),
        (("E",), (0, 0, 1)),
        (("Q",), (0, 0, -1)),
    )
    for key in keys
}

BINDINGS = [
    Binding(("SPACE",), Bench.press),
    Binding(("=", "+", "PAGEUP"), lambda bench: bench.change_speed(faster=True)),
    Binding(("-", "_", "PAGEDOWN"), lambda bench: bench.change_speed(faster=False)),
    Binding(("Z",), lambda bench: bench.turn(-1)),
    Binding(("X",), lambda bench: bench.turn(1)),
    Binding(("M",), Bench.next_method),
    Binding(("C",), Bench.toggle_compare),
    Binding(("P",), Bench.toggle_pause),
    Binding(("O", "."), Bench.step_forward),
    Binding((",",), Bench.step_back),
    Binding(("N",), Bench.go_to_next_fault),
    Binding(("T",), Bench.cycle_pace),
    Binding(("R",), Bench.restart),
    Binding(("[",), lambda bench: bench.next_preset(-1)),
    Binding(("]",), lambda bench: bench.next_preset(1)),
    Binding(("HOME",), Bench.reset_camera),
    Binding(("TAB",), lambda bench: bench.toggle("shows_panel")),
    Binding(("H", "F1"), lambda bench: bench.toggle("shows_help")),
    Binding(("F5",), toggle_recording),
]

HELP = [
    ("Arrows or WASD", "steer"),
    ("Q, E", "steer on the third axis"),
    ("Space", "jump or launch"),
    ("-  =", "slower, faster (also Page Down and Up)"),
    ("Z, X", "turn the direction"),
    ("M", "next method"),
    ("C", "compare methods"),
    ("P, O, R", "pause, one frame, restart"),
    ("T", "slow motion"),
    (",  .", "back and forward in time"),
    ("N", "next fault"),
    ("[  ]", "previous and next preset"),
    ("Left drag", "move a body, or orbit"),
    ("Right drag, wheel", "pan, zoom"),
    ("Home", "reset the camera"),
    ("F5", "record"),
    ("F12", "screenshot that reopens this moment"),
    ("Tab, H, Esc", "panel, help, quit"),
]


def press(bench: Bench, key: str) -> None:
    with bench.forgiving():
        if key in STEERING:
            bench.hold(STEERING[key])
        for binding in BINDINGS:
            if key in binding.keys:
                binding.action(bench)


def release(bench: Bench, key: str) -> None:
    if key in STEERING:
        bench.held.discard(STEERING[key])
