"""The commands that draw nothing: list, run and compare."""

import itertools
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

from .scene_options import with_scene_options
from .shared import Frames, Json, Scene, answering, as_json, table, warn

if TYPE_CHECKING:
    from hitbench.scenes import Fault, Frame, Parameter, Preset
    from hitbench.scenes.playback.options import Options


def list_all(
    preset: Annotated[str | None, Argument(help="Explain one preset's parameters.")] = None, json: Json = False
) -> None:
    """List the presets, their parameters, and the methods."""
    from itertools import groupby

    from hitbench.collision.response import METHODS
    from hitbench.scenes.playback.opening import open_script
    from hitbench.scenes.presets import built_in, topic_of

    with answering() as answer:
        presets = [open_script(preset).at(0).preset] if preset else list(built_in().values())
        methods = [{"name": m.name, "body": m.body, "does": m.does, "shows": m.shows} for m in METHODS.values()]
        if json:
            answer({"presets": list(map(_preset, presets)), "methods": methods})
        elif preset:
            answer(f"{presets[0].name}: {presets[0].summary}\n{presets[0].hint}\n")
            answer(table([_parameter_row(parameter) for parameter in presets[0].all_parameters.values()], "  "))
        else:
            answer("Presets (`hitbench list PRESET` explains the parameters)")
            for topic, listed in groupby(presets, topic_of):
                answer(f"\n{topic}\n" + table([row for each in listed for row in _preset_rows(each)], "  "))
            answer("\nMethods\n" + table([list(method.values()) for method in methods], "  "))


@with_scene_options
def run(
    options: "Options",
    scene: Scene,
    frames: Frames = None,
    json: Json = False,
) -> None:
    """Simulate without drawing, and say what the referee found."""
    from hitbench.scenes import InputError
    from hitbench.scenes.playback.events import Open
    from hitbench.scenes.playback.running import DEFAULT_FRAMES, frames_of
    from hitbench.scenes.referee.episodes import Count, tallied, totals

    with answering() as answer:
        if len(options.variants) > 1:
            raise InputError("run takes one --method or --command, and one --fps. For several, use `hitbench compare`")
        script = options.open(scene)
        warn(script.warning)
        count, first = script.frame_count(frames, DEFAULT_FRAMES), script.at(0)
        # A million frames are kept as text or not at all: as objects they would take gigabytes.
        encoded, tally, onsets, last = list[str](), dict[str, Count](), dict[str, str](), first.frame
        for number, last in enumerate(frames_of(script, count), 1):
            if json:
                encoded.append(as_json(_frame(last)))
            tally |= tallied(tally, number, last.faults)
            for fault in last.faults:
                onsets.setdefault(fault.kind, f"first on frame {number}: {fault.happened}\n{fault.traceback}".strip())
        if json:
            answer(f'{{"frames": [{", ".join(encoded)}], {as_json(totals(tally))[1:]}')
            return
        then = ", then other presets" * any(isinstance(event, Open) for event in script.events)
        answer(f"{first.preset.name}, {first.lane_name(first.lanes[0])}{then}: {count} frame{'s' * (count != 1)}")
        facts = {"position": _vector(last.position), "velocity": _vector(last.velocity), **last.stats}
        answer(table([(name, _shown(value)) for name, value in facts.items()], "  "))
        lines = (f"{kind} {count}, {onsets[kind]}" for kind, count in tally.items())
        answer("\n".join(lines) or "No faults.")


@with_scene_options
def compare(
    options: "Options",
    scene: Scene,
    frames: Frames = None,
    json: Json = False,
) -> None:
    """Run one scene under several methods or frame rates. By default, under every method."""
    from hitbench.scenes.playback.running import DEFAULT_FRAMES
    from hitbench.scenes.referee.episodes import totals

    with answering() as answer:
        script = options.open(scene)
        warn(script.warning)
        preset = script.at(0).preset
        if not options.methods and len(options.variants) == 1 and preset.method_parameter:
            script = replace(options, methods=preset.all_parameters[preset.method_parameter].choices).open(scene)

        results: dict[str, dict[str, Any]] = {}
        for moment in itertools.islice(script.moments(), script.frame_count(frames, DEFAULT_FRAMES) + 1):
            for lane in moment.lanes:
                frame = lane.frame or moment.preset.report(lane.state, lane.settings)
                highest = max(
                    frame.position.y, results.get(moment.lane_name(lane), {}).get("highest", frame.position.y)
                )
                results[moment.lane_name(lane)] = {
                    **totals(lane.tally),
                    "position": frame.position,
                    "highest": highest,
                }
        if json:
            answer({"methods": results})
            return
        rows = [("method", "ends at", "highest y", "faults (episodes)")]
        for name, result in results.items():
            faults = ", ".join(f"{kind} ({count})" for kind, count in result["episodes"].items())
            rows.append((name, _vector(result["position"]), f"{result['highest']:.6g}", faults or "none"))
        answer(table(rows))


def _preset(preset: "Preset[Any]") -> dict[str, Any]:
    parameters = [
        {"name": p.name, "default": p.default, "help": p.help, "choices": p.choices}
        for p in preset.all_parameters.values()
    ]
    return {"name": preset.name, "summary": preset.summary, "hint": preset.hint, "parameters": parameters}


def _preset_rows(preset: "Preset[Any]") -> list[tuple[str, str]]:
    own = (
        p
        for p in preset.all_parameters.values()
        if p.name not in ("direction", "heading", "fps", "allow") and p.default != "auto"
    )
    return [(preset.name, preset.summary), ("", "  " + " ".join(f"{p.name}={_shown(p.default)}" for p in own))]


def _parameter_row(parameter: "Parameter") -> tuple[str, str, str]:
    choices = f": {', '.join(map(str, parameter.choices))}" if parameter.choices else ""
    return parameter.name, _shown(parameter.default), parameter.help + choices


def _frame(frame: "Frame") -> dict[str, Any]:
    return {
        "position": frame.position,
        "velocity": frame.velocity,
        "faults": list(map(_fault, frame.faults)),
        "stats": dict(frame.stats),
    }


def _fault(fault: "Fault") -> dict[str, Any]:
    return {"kind": fault.kind, "size": fault.size, "position": fault.position}


def _vector(vector: tuple[float, ...]) -> str:
    return f"({', '.join(f'{round(part, 7) + 0.0:.7g}' for part in vector)})"


def _shown(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else f"{value:g}" if isinstance(value, float) else str(value)
