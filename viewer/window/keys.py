"""Which key does what."""

from collections.abc import Callable
from functools import partial

from hitbench.collision import Vec3
from hitbench.scenes.playback.events import Press

from .bench import Bench
from .editor import TOOLS, Editor
from .files import Files
from .findings import Findings
from .saving import toggle_recording

STEERING = {
    **dict.fromkeys(("RIGHT", "D"), Vec3(1.0, 0.0, 0.0)),
    **dict.fromkeys(("LEFT", "A"), Vec3(-1.0, 0.0, 0.0)),
    **dict.fromkeys(("UP", "W"), Vec3(0.0, 1.0, 0.0)),
    **dict.fromkeys(("DOWN", "S"), Vec3(0.0, -1.0, 0.0)),
    "E": Vec3(0.0, 0.0, 1.0),
    "Q": Vec3(0.0, 0.0, -1.0),
}

# By pyglet's names for keys, or by characters, which go by what is typed and so work on any layout.
BINDINGS: dict[tuple[str, ...], Callable[[Bench], None]] = {
    ("SPACE",): lambda bench: bench.do(Press()),
    ("=", "+", "PAGEUP"): lambda bench: bench.change_speed(faster=True),
    ("-", "_", "PAGEDOWN"): lambda bench: bench.change_speed(faster=False),
    ("Z",): lambda bench: bench.turn(-1),
    ("X",): lambda bench: bench.turn(1),
    ("M",): Bench.next_method,
    ("Shift+M",): lambda bench: bench.next_method(-1),
    ("C",): Bench.toggle_compare,
    ("P",): lambda bench: bench.toggle("paused"),
    ("O", "."): Bench.step_forward,
    (",",): Bench.step_back,
    ("T",): Bench.cycle_pace,
    ("R",): Bench.restart,
    ("Shift+R",): Bench.hand_back,
    ("[",): lambda bench: bench.next_preset(-1),
    ("]",): lambda bench: bench.next_preset(1),
    ("F",): Bench.frame_fault,
    ("TAB",): lambda bench: bench.toggle("shows_panel"),
    ("H", "F1"): lambda bench: bench.toggle("shows_help"),
    ("F5",): toggle_recording,
}

HELP = [
    ("Arrows or WASD", "steer"),
    ("Q, E", "steer on the third axis"),
    ("Space", "jump or launch"),
    ("-  =", "slower, faster (also Page Down and Up)"),
    ("Z, X", "turn the direction"),
    ("M, Shift+M", "next and previous method"),
    ("C", "compare methods"),
    ("P, O, R", "pause, one frame, restart"),
    ("T", "slow motion"),
    (",  .", "back and forward in time"),
    ("N", "next fault"),
    ("Enter, or click a fault", "step through the frame"),
    ("[  ]", "previous and next preset"),
    ("B, or click a solid", "edit the scene"),
    ("1, 2, 3", "move, resize, turn"),
    ("Ctrl+Z, Y, D; Delete", "undo, redo, duplicate; delete"),
    ("Ctrl+N, O, S", "new, open, save"),
    ("Left drag", "move a body, or orbit"),
    ("Right drag, wheel", "pan, zoom"),
    ("F, Home", "frame the fault, reset the camera"),
    ("F5", "record"),
    ("F12", "screenshot that reopens this moment"),
    ("Tab, H, Esc", "panel, help, quit"),
]


def press(bench: Bench, key: str) -> None:
    with bench.forgiving():
        if key in STEERING:
            bench.hold(STEERING[key])
        for keys, action in BINDINGS.items():
            if key in keys:
                action(bench)


def editing_bindings(editor: Editor, files: Files) -> dict[str, Callable[[], object]]:
    """These come before the bench's. On macOS, Command counts as Ctrl."""
    bindings: dict[str, Callable[[], object]] = {
        "B": editor.toggle,
        "HOME": editor.reset_camera,
        "Ctrl+N": files.new,
        "Ctrl+O": files.choose,
        "Ctrl+S": files.save,
        "Ctrl+Shift+S": partial(files.save, asks=True),
    }
    if draft := editor.draft:
        bindings |= {"Ctrl+Z": draft.undo, "Ctrl+Y": draft.redo, "Ctrl+Shift+Z": draft.redo}
    if draft and editor.is_on:
        bindings |= {"SPACE": editor.play, "Ctrl+D": draft.duplicate, "DELETE": draft.delete, "BACKSPACE": draft.delete}
        bindings |= {str(number): partial(editor.use, tool) for number, tool in enumerate(TOOLS, 1)}
    return bindings


def finding_bindings(findings: Findings) -> dict[str, Callable[[], object]]:
    return {"N": findings.go_to_next, **dict.fromkeys(("ENTER", "NUM_ENTER", "RETURN"), findings.open_now)}


def is_bound(key: str) -> bool:
    return any(key in keys for keys in BINDINGS)


def release(bench: Bench, key: str) -> None:
    if key in STEERING:
        bench.held.discard(STEERING[key])
