"""The report of `watch`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.model.blame import blame_as_json
from hitbench.scenes.watch.evidence import Case
from hitbench.scenes.watch.frames import Episode, Site
from hitbench.scenes.watch.replay import Replay
from hitbench.scenes.watch.watching import Watched

from ..render.capture import png_bytes
from .diagram import diagram_of
from .pages import command_line
from .report import Report, Section, counted
from .screenshot import marked

_LEAST_SPREAD = 0.005  # of a jump's height
_LAST_KEYS = 4
_FEW_STOPS = 3


def of_watch(watched: Watched, game: Path, python: str, out: Path) -> Report:
    inquiry, heights = watched.inquiry, watched.jump_heights
    # What happens most often is what a player would meet first.
    cases = sorted(inquiry.cases.values(), key=lambda case: (not case.suspect.fault.is_failure, -case.episodes))
    command = ["hitbench", "watch", str(game), *["--python", python] * bool(python)]
    stem = out / f"{game.stem}{'-again' * bool(watched.replayed)}"
    told = [_told(case, watched.replay_of(case), command, stem) for case in cases]
    spread = 1 - min(heights.values()) / max(heights.values()) if heights else None
    solids, one_way = _places(inquiry.solids.sites_of("solid")), _places(inquiry.solids.sites_of("one-way"))
    not_judged = _not_judged(watched)

    intro = [
        f"{counted(inquiry.frames, 'frame')} played in {counted(len(inquiry.episodes), 'run')}, "
        f"and {inquiry.judged:,} judged.",
        f"Body: {inquiry.game.body}. If that is wrong, say --body EXPRESSION.",
        f"Keys: {inquiry.keys}{f', of which {watched.jump} jumps' * bool(watched.jump)}. "
        "If those are wrong, say --keys LEFT,RIGHT,OTHERS.",
        f"Solids: tested at {','.join(solids) or 'no line'}. If that is wrong, say --solids FILE:LINE,...",
        *[f"One-way platforms: tested at {','.join(one_way)}. If that is wrong, say --one-way FILE:LINE,..."]
        * bool(one_way),
        *([f"Grounded flag: {inquiry.flag.name}."] if inquiry.flag else []),
        *_quits(inquiry.episodes),
        *not_judged,
    ]
    if spread and spread >= _LEAST_SPREAD:
        each = ", ".join(f"{height:g} px at {rate} fps" for rate, height in heights.items())
        intro.append(f"Traits: The height of a jump varies by {spread:.1%} with the frame rate: {each}.")
    data = {
        "body": inquiry.game.body, "keys": str(inquiry.keys).split(","), "solids": solids,
        "one_way": one_way, "frames": inquiry.frames, "judged": inquiry.judged, "not_judged": not_judged,
        "traits": {"frame_rate": spread, "jump_heights": heights},
        "faults": {section.kind: facts for section, facts in told},
    }  # fmt: skip
    if watched.replayed:
        data["reached"] = watched.is_reached
    page = stem.with_name(f"{stem.name}.html")
    return Report(str(game), intro, [section for section, _ in told], data, page, _if_clean(watched, not_judged))


def _told(case: Case, replay: Replay, command: list[str], stem: Path) -> tuple[Section, dict[str, Any]]:
    finding, fault = case.finding, case.suspect.fault
    keys, trace, png = (stem.with_name(f"{stem.name}-{fault.kind}{end}") for end in (".json", ".jsonl", ".png"))
    write_whole(keys, replay.text())
    commands = [("Replay it after an edit", command_line([*command, "--replay", str(keys)]))]
    if case.trace:
        write_whole(trace, case.trace.text.encode())
        commands.append(("Watch it", command_line(["hitbench", "view", str(trace), "--frame", str(case.trace.frame)])))
    picture, caption = marked(case.picture, case.suspect) if case.picture else (None, "")
    if picture:
        write_whole(png, png_bytes(picture))
    last = [f"{' + '.join(hold.keys) or 'nothing'} for {hold.frames}" for hold in replay.runs[0][-_LAST_KEYS:]]
    texts = [fault.happened, f"The last keys held, in frames: {', '.join(last)}."]
    texts += [f"The same kind of fault is also made at {', '.join(finding.where)}."] * bool(finding.where)
    is_one_move = fault.kind not in ("drift", "jitter") and not fault.is_failure
    headline = "faster one way than the other" if fault.kind == "drift" else counted(case.episodes, "time")
    headline += f", from {finding.from_speed:.3g} px a frame" * is_one_move
    diagram = diagram_of(finding.example, is_3d=False) if is_one_move else None
    section = Section(fault.kind, headline, texts, commands, fault.traceback, diagram, picture, finding.blame, caption)
    return section, {
        "count": finding.count, "episodes": case.episodes, "size": fault.size, "from_speed": finding.from_speed,
        "blame": blame_as_json(finding.blame), "replay": keys, "trace": case.trace and trace,
        "frame": case.trace and case.trace.frame, "picture": picture and png, "detail": fault.detail,
        "also_at": finding.where,
    }  # fmt: skip


def _places(sites: Iterable[Site]) -> list[str]:
    return list(dict.fromkeys(site.place for site in sorted(sites)))


def _quits(episodes: list[Episode]) -> list[str]:
    endings = [episode.ending for episode in episodes if episode.ending and not episode.failure]
    if not endings:
        return []
    _, said, blame, _ = endings[0]
    where = f"{f', at {blame.place}' if blame else ''}{f', with: {said}' if said else ''}"
    return [f"The game quit by itself in {len(endings)} of {counted(len(episodes), 'run')}{where}."]


def _not_judged(watched: Watched) -> list[str]:
    inquiry, lines = watched.inquiry, []
    if masks := _places(inquiry.solids.masks):
        lines.append(f"Not judged: the collisions by mask at {', '.join(masks)}.")
    if unseen := sorted(inquiry.solids.lines.keys() - _places(inquiry.solids.sites)):
        lines.append(f"Not judged: {', '.join(unseen)}, where no test of the body's rect was seen.")
    if not inquiry.solids.sites:
        lines.append("Not judged: any move, since no test of the body's rect was seen to stop it.")
    elif not inquiry.solids.sites_of("solid"):
        lines.append("Not judged: walls and ceilings, since no test was seen to stop anything but a fall.")
    if inquiry.blind_stops >= _FEW_STOPS:
        stops = counted(inquiry.blind_stops, "stop")
        lines.append(f"Not judged: {stops} that no rect test explains, as at the screen's edge or by a tile lookup.")
    if not inquiry.is_repeatable:
        lines.append("Not judged: some suspect moves, since the same keys did not lead to the same place again.")
    return lines


def _if_clean(watched: Watched, not_judged: list[str]) -> str:
    if not watched.inquiry.judged:
        return "Nothing was judged."
    if not watched.inquiry.is_repeatable:
        return "No fault could be confirmed."
    if watched.replayed and not watched.is_reached:
        return f"The keys no longer lead to where it was, so the game was played anew: no {watched.replayed.kind}."
    if watched.replayed:
        return f"The {watched.replayed.kind} is gone."
    return "No faults in what was judged." if not_judged else "No faults."
