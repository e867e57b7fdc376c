"""`judge`, and traces on the bench."""

import itertools
import json
import subprocess
import tracemalloc
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from hitbench.scenes import Drawing, InputError, run
from hitbench.scenes.formats.trace import read_trace
from hitbench.scenes.model.rects import RectMove
from hitbench.scenes.presets.files.trace import is_trace, open_trace
from hitbench.scenes.referee import Allow
from hitbench.scenes.referee.fallen_short import fallen_short
from hitbench.scenes.referee.rect_moves import is_plainly_sound, refereed
from hitbench.scenes.referee.trace_judge import TraceJudge
from hitbench.scenes.search.check.stock import Fit, stock_moves
from support.cli import COMMAND, ROOT, answer, refusal

TRACE = ROOT / "examples" / "own_code" / "trace.jsonl"
SOUND = '{"solids": [[20, -50, 10, 100]], "rect": [0, 0, 10, 10], "move": [15, 0], "to": [10, 0]}\n'
GAP = '{"rect": [0, 0, 10, 10], "move": [15, 0], "to": [0, 0], "frame": 7}\n'


def judged(text, encoding="utf-8"):
    Path("trace.jsonl").write_bytes(text.encode(encoding))
    warnings, judge = [], TraceJudge(Allow())
    faults = {logged.line: judge(*logged[1:]).fault for logged in read_trace(Path("trace.jsonl"), warnings.append)}
    return {line: fault and fault.label for line, fault in faults.items()}, warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_solids_carry_over_and_blank_lines_count(encoding):
    text = '{"format": 1}\n' + SOUND + "\n" + GAP
    assert judged(text.replace("\n", "\r\n"), encoding) == ({2: None, 4: "gap 10.00"}, [])


def test_a_last_line_cut_short_anywhere_is_skipped_with_a_warning():
    for length in range(1, len(SOUND) - 1):
        assert judged(SOUND + SOUND[:length]) == ({1: None}, ["line 2 was cut short, and is skipped"])


@pytest.mark.parametrize("to", ["[NaN, 0]", "[null, 0]", "null", "[1e300, 0]"])
def test_no_finite_position_is_a_crash(to):
    assert judged(SOUND.replace("[10, 0]", to))[0] == {1: "crash"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (SOUND[:30] + "\n", "not valid JSON"),
        ("hello\n", "not valid JSON"),
        ("[1, 2]\n", "one JSON object"),
        (SOUND.replace('"to"', '"end"'), "missing key 'to'"),
        (SOUND.replace("[15, 0]", "[15]"), "move"),
        (SOUND.replace("[15, 0]", "[NaN, 0]"), "move"),
        (SOUND.replace("10, 10]", "0, 10]"), r"rect\[2\]"),
        (SOUND.replace("10, 100", "-10, 100"), r"solids: .*\[0\]\[2\]"),
        ('{"format": 2}\n', "format 2 must have .* as its first line"),
        ('{"format": 3}\n', "format 3 is newer"),
    ],
)
def test_a_bad_line_is_named_by_its_number(line, words):
    with pytest.raises(InputError, match=f"line 2: .*{words}"):
        judged(SOUND + line + SOUND)


def test_the_command():
    report = answer("judge", TRACE, status=1)
    assert report["moves"] == 36 and report["faults"][0] == {"line": 14, "kind": "gap", "size": pytest.approx(50**0.5)}
    assert Path(report["report"]).read_text(encoding="utf-8").count('aria-label="A 16') == 2
    piped = subprocess.run(
        [*COMMAND, "judge", "-", "--allow", "gap"], input=(SOUND + GAP).encode(), capture_output=True
    )
    assert piped.returncode == 0 and b"2 moves, 0 with a fault" in piped.stdout
    Path("empty.jsonl").touch()
    assert "empty.jsonl: there are no moves" in refusal("judge", "empty.jsonl")


def test_the_short_cut_passes_nothing_that_the_referee_would_not():
    random, passed = Random(1), 0
    moves = [asked for each in stock_moves(Fit((12, 20), 60)).values() for asked in each]
    for asked in random.sample(moves, 500):
        places = [
            {start, start + move}
            | {edge for solid in asked.solids for edge in (solid[axis] - size, solid[axis] + solid[axis + 2])}
            for axis, start, size, move in zip((0, 1), asked.rect[:2], asked.rect[2:], asked.move, strict=True)
        ]
        for to in ((x, y) for x in places[0] for y in places[1] if is_plainly_sound(asked, (x, y))):
            assert refereed(asked, to, Allow()) is None, (asked, to)
            passed += 1
    assert passed >= 500


def moves_that_fall_short(random):
    """Among tiles and slivers, from places that are flush with them, or a hair off, or anywhere."""
    while True:
        cells = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if random.random() < 0.25]
        solids = [(16.0 * i, 16.0 * j, *random.choices([16.0, 3.0, 0.05], [8, 1, 1], k=2)) for i, j in cells]
        size = random.choice([(12.0, 14.0), (16.0, 16.0), (5.0, 30.0)])
        hairs = [0, 0, 0, 0, 1e-10, 0.01, -0.01, 0.1, -0.2, 0.7, random.uniform(0, 16), random.uniform(0, 16)]
        start = [random.choice([0, -side]) + random.choice(hairs) for side in size]
        move = tuple(random.choice([0, 0.3, -2, 4, random.uniform(-30, 30)]) for _ in range(2))
        made = [way * random.choice([0, 0, 1, random.random()]) for way in move]
        if random.random() < 0.3:  # so that it is the end that is flush
            start = [place - way for place, way in zip(start, made, strict=True)]
        yield RectMove((*start, *size), move, solids), (start[0] + made[0], start[1] + made[1])


def test_the_short_cut_names_a_fault_just_as_the_referee_does(seed=3, count=4000):
    named = Counter()
    for asked, to in itertools.islice(moves_that_fall_short(Random(seed)), count):
        if not is_plainly_sound(asked, to) and (fault := fallen_short(asked, to)):
            wanted = refereed(asked, to, Allow())
            assert wanted and fault.kind == wanted.kind, (asked, to)
            numbers = [(each.size, *each.position, *each.vector) for each in (fault, wanted)]
            assert numbers[0] == pytest.approx(numbers[1], abs=1e-6), (asked, to)
            named[fault.kind] += 1
    assert min(named[kind] for kind in ("gap", "stick", "drift")) > 50


def test_a_move_that_is_sound_to_within_the_rounding_passes():
    asked = RectMove((-1, 0, 16, 16), (5, 0.1), [(16, 16, 16, 16)])
    assert TraceJudge(Allow(rounding=1))(asked, (0, 0)).fault is None


def test_a_large_level_is_judged_like_a_small_one():
    random, judge = Random(2), TraceJudge(Allow())
    solids = [(16.0 * i, 16.0 * j, 16.0, 16.0) for i in range(-9, 9) for j in range(-9, 9) if random.random() < 0.2]
    solids.append((-5000.0, 40.0, 10_000.0, 2.0))
    kinds = set()
    for _ in range(150):
        x, y, dx, dy = (float(random.randint(-limit, limit)) for limit in (140, 140, 40, 40))
        asked, to = RectMove((x, y, 8, 8), (dx, dy), solids), random.choice([(x, y), (x + dx, y + dy)])
        fault, wanted = judge(asked, to).fault, refereed(asked, to, Allow())
        assert (fault and fault.label) == (wanted and wanted.label)
        kinds.add(fault and fault.kind)
    assert kinds >= {None, "gap", "sink", "tunnel"}


def test_memory_does_not_grow_with_the_trace():
    def peak(count):
        lines = (
            json.dumps({"solids": [], "rect": [n, 0, 9, 9], "move": [1, 0], "to": [n + 1, 0]}) for n in range(count)
        )
        Path("trace.jsonl").write_text("\n".join(lines))
        judge = TraceJudge(Allow())
        tracemalloc.start()
        assert not any(judge(*logged[1:]).fault for logged in read_trace(Path("trace.jsonl"), print))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(6500) < peak(2000) + 50_000  # both files are larger than the buffer that they are read through


def test_a_trace_plays_move_by_move():
    result = run(open_trace(TRACE), frames=50)
    assert result.faults == {"gap": 3, "stick": 8}
    assert result.frames[0].position == (31, -48, 0) and result.frames[0].stats == {"line": 1, "to": [23, 40]}
    assert is_trace(SOUND) and is_trace('{"format": 1}') and not is_trace('{"hitbench":"recording","format":1}')


def test_a_trace_that_goes_far_keeps_the_body_and_its_fault_in_view():
    far = '{"solids": [[9020, 450, 10, 100]], "rect": [9000, 500, 10, 10], "move": [15, 0], "to": [9000, 500]}'
    Path("trace.jsonl").write_text(SOUND + far)
    preset = open_trace(Path("trace.jsonl"))
    settings = preset.settings({})
    state, view = preset.start(settings), preset.view(settings).bounds
    for _ in range(2):
        state, drawing = preset.step(state, settings, None), Drawing()
        preset.draw(state, settings, drawing)
        assert view.joined(view.of(drawing.followed)) == view and view.half.x < 200
    [label] = [label for label in drawing.labels if label.text == "gap 10.00"]
    assert (label.position - drawing.followed).length() < 20
