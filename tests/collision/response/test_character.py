import pytest

from hitbench.collision import Aabb, Capsule, Obb, Vec3, turned_axes
from hitbench.collision.response import Solid
from hitbench.scenes import Scene, run
from hitbench.scenes.formats.scene_file import SceneFile
from hitbench.scenes.presets.files.scene import FilePreset

FLOOR = Aabb((-20, -1, -2), (20, 0, 2))
pytestmark = pytest.mark.parametrize(
    "body", [Capsule.upright((0, 0, 0), 0.4, 2), Aabb.around((0, 0, 0), (0.8, 2, 0.8))], ids=["capsule", "box"]
)


def walk(body, solids, speed=3, frames=60, velocity=(0, 0, 0)):
    scene = Scene(body, (0, 1, 0), solids, velocity, drive=(speed, 0, 0), gravity=(0, -30, 0))
    result = run(FilePreset("course", SceneFile(scene, "character")), frames=frames)
    assert not result.faults
    return result.frames


def ramp(degrees, start):
    along, up, _ = axes = turned_axes((0, 0, degrees))
    return Obb(along * 10 - up + start, (10, 1, 2), axes)


@pytest.mark.parametrize("speed", [1.5, 30])
def test_it_climbs_a_step_but_not_a_wall(body, speed):
    frames = round(180 / speed)
    assert walk(body, [FLOOR, Aabb((1, 0, -2), (9, 0.55, 2))], speed, frames)[-1].position == pytest.approx(
        (3, 1.55, 0), abs=0.1
    )
    assert walk(body, [FLOOR, Aabb((1, 0, -2), (9, 0.7, 2))], speed, frames)[-1].position == pytest.approx(
        (0.6, 1, 0), abs=1e-6
    )


def test_it_climbs_a_gentle_slope_but_not_a_steep_one(body):
    assert walk(body, [FLOOR, ramp(30, (1, 0, 0))])[-1].position.y > 1.8
    assert walk(body, [FLOOR, ramp(60, (1, 0, 0))])[-1].position.y == pytest.approx(1, abs=1e-6)


def test_it_keeps_to_the_ground_down_a_slope(body):
    frames = walk(body, [Aabb((-5, -1, -2), (1, 0, 2)), ramp(-35, (1, 0, 0))], speed=9)
    assert all(frame.stats["grounded"] for frame in frames)
    assert frames[-1].position.x == pytest.approx(9)


def test_it_rides_a_platform(body):
    platform = Solid(Aabb((-1, -1, -2), (1, 0, 2)), Vec3(4.0, -2.0, 0.0), Vec3(2.0, 6.0, 0.0))
    assert walk(body, [platform], speed=0)[-1].position == pytest.approx((5, 2, 0), abs=1e-3)


def test_it_jumps_up_through_a_one_way_platform_and_lands_on_it(body):
    platform = Solid(Aabb((-3, 2.3, -2), (3, 2.5, 2)), one_way=True)
    assert walk(body, [FLOOR, platform], speed=0, velocity=(0, 14, 0))[-1].position.y == pytest.approx(3.5)
    assert walk(body, [FLOOR, platform], speed=0, velocity=(0, 10, 0))[-1].position.y == pytest.approx(1)
