import tomllib
from pathlib import Path

import pytest

from hitbench.collision import Aabb
from hitbench.scenes import Scene, run
from hitbench.scenes.formats.scene_file import SceneFile, scene_text
from hitbench.scenes.playback.opening import open_script
from hitbench.scenes.presets.files.scene import FilePreset
from hitbench.scenes.search.probing.probe import Aim, Probe, aims_for
from hitbench.scenes.search.probing.site import Site
from support.cli import ROOT, answer, refusal

SCENES = ROOT / "examples/scenes"


def probed(scene, aims=None, **settings):
    moment = open_script(scene).with_settings(settings).at(0)
    own = Aim(moment.settings.direction, moment.settings.heading)
    probe = Probe(Site.of(moment.preset, moment.settings), aims or aims_for(own, flat=True))
    list(probe.steps())
    return probe


@pytest.mark.parametrize("method", ["stop", "push-axes"])
@pytest.mark.parametrize(
    ("wall", "body", "fps"), [(0.1, 1, 60), (0.001, 0.05, 144), (16, 12, 30), (3, 0.25, 60), (1, 400, 10)]
)
def test_a_wall_leaks_from_wall_plus_body_a_frame(method, wall, body, fps):
    solid = Aabb((3.3 * body, -9e3, -9e3), (3.3 * body + wall, 9e3, 9e3))
    scene = Scene(Aabb.around((0, 0, 0), (body, body, body)), (0, 0, 0), [solid], drive=(1, 0, 0))
    probe = probed(FilePreset("wall", SceneFile(scene, method, fps)), [Aim(0, 0)])
    assert probe.findings["tunnel"].from_speed == pytest.approx((wall + body) * fps, rel=0.01)


@pytest.mark.parametrize(
    ("scene", "method"), [("tiles", "swept-box"), ("wedge", "exact"), ("moving-wall", "exact"), ("triangle", "exact")]
)
def test_sound_methods_are_cleared(scene, method):
    probe = probed(SCENES / f"{scene}.toml", method=method)
    assert probe.trials > 200 and not probe.findings


def test_cases_are_small_round_and_reproduce():
    probe = probed("box-response")
    assert set(probe.findings) == {"gap", "stick", "tunnel"}
    for kind, finding in probe.findings.items():
        case = probe.site.shrunk(finding.example)
        Path("case.toml").write_text(text := scene_text(probe.site.subject.as_file(case.trial)))
        assert [fault.kind for fault in run("case.toml", frames=case.frame).frames[-1].faults] == [kind]
        table = tomllib.loads(text)
        assert len(table["box"]) == 1
        assert all(len(str(number)) <= 6 for number in table["body"]["position"] + table["body"]["drive"]), text


def test_the_command_is_seeded_and_says_what_it_covered():
    first, second = (answer("probe", SCENES / "tiles.toml", "--max-speed", 10) for _ in range(2))
    assert first == second and "trials" in first["covered"]
    assert answer("run", first["faults"]["snag"]["case"])["faults"]["snag"]
    assert "data:image/png" in Path(first["report"]).read_text()
    assert "no moving body" in refusal("probe", "kd-tree")
