"""The real `hitbench` command, which also tells a test what it does.

It appends each step's numbers to live.jsonl, and keeps in layout.json where the last picture's parts were, in pixels.
"""

import json
from pathlib import Path

from imgui_bundle import imgui

from hitbench.scenes.playback.session import Session
from hitbench.viewer.cli import main
from hitbench.viewer.render.renderer import Renderer
from hitbench.viewer.window import theme
from hitbench.viewer.window.findings import Findings
from hitbench.viewer.window.gizmo import Gizmo
from hitbench.viewer.window.stepper import Stepper

layout = {"pictures": 0, "places": {}}


def after(owner, name, note):
    """Have each call of a function followed by `note(result, *arguments)`."""
    function = getattr(owner, name)

    def noted(*arguments, **more):
        result = function(*arguments, **more)
        note(result, *arguments)
        return result

    setattr(owner, name, noted)


def note_step(entry, _):
    moment, fault = entry.moment, entry.fault
    line = {"number": moment.number, "speed": moment.settings.speed, "position": moment.frame.position}
    print(json.dumps(line | {"fault": fault and fault.kind, "size": fault and fault.size}), file=LOG, flush=True)


def note_place(name, *edges):
    layout["places"][name] = [round(edge * imgui.get_io().display_framebuffer_scale.x) for edge in edges]


def note_rect(name, rect):
    note_place(name, rect.x, rect.y, rect.right, rect.bottom)


def note_widget(_, label, *more):
    shown, _, hidden = label.partition("##")
    note_place(
        hidden[1:] if hidden == "#edit" else shown or hidden, *imgui.get_item_rect_min(), *imgui.get_item_rect_max()
    )


def note_handles(_, gizmo, camera):
    """The aim's tip, the selection's middle, and its other grips by number."""
    editor = gizmo._editor
    aim, *others = (grip.place for grip in editor.grips(camera.back))
    selection = {"middle": editor.draft.shape.center} if editor.draft.shape else {}
    for name, place in {"aim": aim, **selection, **{f"grip {n}": place for n, place in enumerate(others)}}.items():
        note_place(name, *camera.project(place) * 2)


def note_line(_, stepper, *more):
    explanation = stepper.stills.explanation
    kind, line = explanation.fault and explanation.fault.kind, explanation.listing.steps[stepper.index].line
    layout["step"] = explanation.title, kind, line


def note_pin(_, findings):
    for pin in findings._prober.pins[:1]:
        note_place("first pin", *findings._bench.cameras[0].project(pin.example.fault.position) * 2)


def note_picture(*_):
    if {"panel", "stepper"} & layout["places"].keys():  # and so not F12's picture
        layout["pictures"] += 1
        Path("layout.new").write_text(json.dumps(layout))
        Path("layout.new").replace("layout.json")
    layout["places"], layout["step"] = {}, None


if __name__ == "__main__":
    after(Session, "step", note_step)
    after(Renderer, "draw", lambda _, renderer, moment, drawings, area, *more: note_rect("stage", area))
    after(Gizmo, "draw", note_handles)
    after(Findings, "draw", note_pin)
    after(Stepper, "draw", note_line)
    after(Renderer, "finish", note_picture)
    after(theme, "begin_fixed", lambda _, name, rect, *more: note_rect(name, rect))
    after(imgui, "begin_combo", lambda is_open, *more: is_open or note_widget(None, *more))
    for widget in ("button", "checkbox", "invisible_button", "menu_item", "selectable", "slider_float", "drag_float3"):
        after(imgui, widget, note_widget)
    with Path("live.jsonl").open("w") as LOG:
        main()
