import json
import random
import shutil
import tomllib
from pathlib import Path

import pytest

from hitbench.scenes import InputError, run
from hitbench.scenes.playback import recording
from hitbench.scenes.playback.events import Compare, Drag, Open, Press, Restart, Set, Steer
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.playback.session import REMEMBERED_SECONDS, Session
from support.cli import ROOT

EXAMPLE = ROOT / "examples/first-ten-seconds.jsonl"


def play_about(session, seed, steps=150):
    """Returns each frame as it was last lived through."""
    rng, lived = random.Random(seed), {}
    events = [
        lambda: Set("speed", rng.uniform(1, 99)),
        lambda: Set("fps", rng.choice([30.0, 59.94])),
        lambda: Set("method", rng.choice(["stop", "push-axes", "exact"])),
        lambda: Steer((rng.choice([-1.0, 0.0, 1.0]), 0.0, 0.0)),
        lambda: Drag(0, (rng.uniform(1, 5), rng.uniform(1, 4), 0.0)),
        lambda: Open({"preset": rng.choice(["seams", "box-response"])}, {}),
        lambda: Compare([{"fps": 20.0}]),
        Press,
        Restart,
    ]
    for _ in range(steps):
        if rng.random() < 0.05:
            session.seek(session.cursor - rng.randint(1, 9))
            session.do(Press())
        if rng.random() < 0.2:
            session.do(rng.choice(events)())
        moment = session.step().moment
        lived[moment.number] = moment.frame
    return [lived[number] for number in range(1, session.latest + 1)]


def numbers(frames):
    return [(frame.position, frame.velocity, frame.faults) for frame in frames]


@pytest.mark.parametrize("seed", range(4))
def test_a_replay_gives_the_same_numbers_through_changes_and_rewinds(seed):
    session = Session(open_script(ROOT / "examples/scenes/floor.toml"))
    session.start_recording(Path("run.jsonl"))
    lived = play_about(session, seed)
    session.stop_recording()
    assert numbers(run("run.jsonl").frames) == numbers(lived)

    Path("short.jsonl").write_text(session.text_up_to_now())
    short = open_script("short.jsonl")
    assert short.length < len(lived)
    assert numbers(lane.frame for lane in short.at(short.length).lanes[:1]) == numbers(lived[-1:])


def test_a_recording_cut_anywhere_plays_as_far_as_it_goes():
    data, whole = EXAMPLE.read_bytes(), run(EXAMPLE).frames
    for cut in range(data.index(b'{"event":"set"'), len(data) - 2, 61):
        Path("cut.jsonl").write_bytes(data[:cut])
        with pytest.warns(UserWarning, match="cut short"):
            frames = run("cut.jsonl").frames
        assert frames == whole[: len(frames)]
    assert len(frames) >= 250


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"format":1', '"format":7', "format 7 is newer"),
        ('"frame":130', '"frame":13', "line 4: frame 13 comes after frame 70"),
        ('"frame":405', '"frame":4050000', "limit"),
        ("24.0}", "24.0", "line 3 is not valid JSON"),
        ("24.0", "-1", "at frame 70: speed"),
        ("box-response", "box-respond", "Did you mean 'box-response'"),
    ],
)
def test_a_damaged_recording_is_explained(old, new, said):
    Path("bad.jsonl").write_text(EXAMPLE.read_text().replace(old, new))
    with pytest.raises(InputError, match=said):
        run("bad.jsonl")


def test_the_same_input_can_be_replayed_under_another_method():
    assert run(EXAMPLE).faults["tunnel"] and not run(EXAMPLE, "swept-box").faults


def test_a_recording_never_runs_the_code_that_it_names():
    shutil.copy(ROOT / "examples/pinball.py", ".")
    session = Session(open_script("pinball.py"))
    last = [session.step() for _ in range(5)][-1].moment.frame
    Path("mine.jsonl").write_text(session.text_up_to_now())
    with pytest.raises(InputError, match="--preset"):
        run("mine.jsonl")
    assert open_script("mine.jsonl", Path("pinball.py")).at(5).frame == last


def test_the_timeline_keeps_over_a_minute_and_no_more():
    session = Session(open_script("box-box").with_settings({"fps": 10}))
    for _ in range(3000):
        session.step()
    assert 600 < len(session.entries) <= REMEMBERED_SECONDS * 10 + 2
    assert session.now.number == 3000


def test_going_back_replays_the_past_until_someone_takes_over():
    session = Session(open_script(EXAMPLE))
    frames = [session.step().moment.frame for _ in range(80)]
    session.seek(0)
    session.seek(session.next_fault())
    assert session.now.number == 1 + next(number for number, frame in enumerate(frames) if frame.faults)
    assert session.step().moment.frame == frames[session.now.number - 1] and session.latest == 80
    session.do(Set("speed", 3.0))
    assert [session.step() for _ in range(80)][-1].moment.settings.speed == 3


def test_examples_state_their_format():
    files = sorted(file for file in (ROOT / "examples").rglob("*.toml") if "node_modules" not in file.parts)
    assert files and all("format" in tomllib.loads(file.read_text()) for file in files)


def test_options_hold_through_a_change_of_preset():
    session = Session(open_script("box-response"))
    session.start_recording(Path("run.jsonl"))
    session.do(Open({"preset": "seams"}, {"method": "push-shortest"}))
    assert [session.step() for _ in range(40)][-1].fault
    session.stop_recording()
    assert not run("run.jsonl", "exact").faults


def test_a_paused_recording_does_not_grow(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "_FLUSH_EVERY", 0)
    recorder = recording.Recorder(tmp_path / "paused.jsonl", [])
    for frame in 5, 5, 5, 6:
        recorder.reached(frame)
    recorder.close(6)
    assert [json.loads(line).get("frame") for line in recorder.path.read_text().splitlines()] == [None, 5, 6, 6]
