"""Tiled maps. Cells are 10 by 10, and positions are worked out in the map's own pixels, y down."""

import base64
import gzip
import json
import math
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from hitbench.collision import Obb, Sphere
from hitbench.scenes import InputError
from hitbench.scenes.levels import LevelOptions, read_level
from hitbench.scenes.levels.tiled.cells import zstd

H, V, D = 1 << 31, 1 << 30, 1 << 29
TILESET = """<tileset firstgid="1" name="set" tilewidth="10" tileheight="10" tilecount="6" {}>
  <tile id="1"><objectgroup><object x="1" y="2" width="3" height="1"/></objectgroup></tile>
  <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="3"><image width="20" height="30" source="missing.png"/>
    <objectgroup><object x="0" y="0" width="20" height="5"/></objectgroup></tile>
  <tile id="4"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>
</tileset>"""
PLAIN, SHAPED, MARKED, TALL, ONE_WAY = 1, 2, 3, 4, 5
CELLS = struct.pack("<6I", 1, 0, 0, 0, 1 | H, 1)
RECTANGLES = [(0, 0, 10, 10), (10, 10, 20, 20), (20, 10, 30, 20)]


def load(layers, tilesets=None, more="", **options):
    tilesets = TILESET.format("") if tilesets is None else tilesets
    head = f'<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10" {more}>'
    return load_text(f"{head}{tilesets}{layers}</map>", **options)


def load_text(text, name="map.tmx", **options):
    Path(name).write_text(text)
    return read_level(Path(name), LevelOptions(**options))


def load_json(layers, tileset):
    size = {"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10}
    return load_text(json.dumps({**size, "layers": layers, "tilesets": [{"firstgid": 1, **tileset}]}), "map.tmj")


def tiles(*gids, name="Solid", more="", inside=""):
    cells = ",".join(map(str, [*gids, *[0] * 6][:6]))
    return f'<layer name="{name}" {more}>{inside}<data encoding="csv">{cells}</data></layer>'


def packed(data, compression=""):
    text = base64.b64encode(data).decode()
    return f'<layer name="Solid"><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'


def objects(*things, name="Solid"):
    return f'<objectgroup name="{name}">{"".join(things)}</objectgroup>'


def marked(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def rectangles(level):
    """Left, top, right, bottom."""
    return [(low[0], -high[1], high[0], -low[1]) for low, high in level.boxes.tolist()]


def volume(level):
    """Right only if the triangles close, and all face outward."""
    return np.linalg.det(level.triangles).sum() / 6


def solid_layers(level):
    return [layer.name for layer in level.layers if layer.solid]


@pytest.mark.parametrize(
    "layer",
    [
        tiles(1, 0, 0, 0, 1 | H, 1),
        packed(CELLS),
        packed(zlib.compress(CELLS), "zlib"),
        packed(gzip.compress(CELLS, mtime=0), "gzip"),
        packed(zstd.compress(CELLS), "zstd"),
        '<layer name="Solid"><data><tile gid="1"/><tile/><tile/><tile/><tile gid="1"/><tile gid="1"/></data></layer>',
    ],
    ids=["csv", "base64", "zlib", "gzip", "zstd", "xml"],
)
def test_every_encoding(layer):
    level = load(layer)
    assert rectangles(level) == RECTANGLES
    assert level.boxes[:, :, 2].tolist() == [[-10, 10]] * 3
    assert (level.bounds.min, level.bounds.max) == ((0, -20, -10), (30, 0, 10))


def test_json_with_a_tileset_in_the_other_format():
    Path("set.tsx").write_text(TILESET.format("").replace('tilecount="6"', ""))
    level = load_json([{"type": "tilelayer", "name": "Solid", "data": [0, SHAPED, 0, 0, 0, 0]}], {"source": "set.tsx"})
    assert rectangles(level) == [(11, 2, 14, 3)]


def test_json_from_before_tiled_1_2():
    tileset = {"tilewidth": 10, "tileheight": 10, "tiles": {"0": {}}, "tileproperties": {"1": {"solid": "true"}}}
    level = load_json([{"type": "tilelayer", "name": "a", "properties": {}, "data": [1, 2, 0, 0, 0, 0]}], tileset)
    assert rectangles(level) == [(10, 0, 20, 10)]


def test_chunks_of_an_infinite_map_in_groups_with_offsets():
    chunk = '<chunk x="-2" y="-4" width="2" height="2">0,0,\n0,1</chunk>'
    layer = f'<layer name="Solid" offsety="0.5"><data encoding="csv">{chunk}</data></layer>'
    blank = '<layer name="Blank" width="9" height="9"><data encoding="csv"/></layer>'
    level = load(f'<group offsetx="100"><group offsetx="3">{layer}</group></group>{blank}', more='infinite="1"')
    assert rectangles(level) == [(93, -29.5, 103, -19.5)]


def test_rounding_opens_no_seam():
    boxes = load(tiles(1, 1, 1, more='offsetx="0.1"'), scale=1 / 3).boxes
    assert (boxes[1:, 0, 0] == boxes[:-1, 1, 0]).all()


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, (1, 2, 4, 3)), (H, (6, 2, 9, 3)), (V, (1, 7, 4, 8)), (H | V, (6, 7, 9, 8)),
        (D, (2, 1, 3, 4)), (D | H, (7, 1, 8, 4)), (D | V, (2, 6, 3, 9)), (D | H | V, (7, 6, 8, 9)),
    ],
)  # fmt: skip
def test_collision_shapes_flip_with_their_tile(flips, expected):
    assert rectangles(load(tiles(SHAPED | flips))) == [expected]


def test_a_large_tile_stands_on_its_cell_unless_it_is_fitted():
    assert rectangles(load(tiles(TALL))) == [(0, -20, 20, -15)]
    assert rectangles(load(tiles(TALL | D))) == [(0, -10, 5, 10)]
    assert rectangles(load(tiles(TALL), TILESET.format('tilerendersize="grid"'))) == [pytest.approx((0, 0, 10, 5 / 3))]
    shifted = TILESET.format("").replace("<tile ", '<tileoffset x="2" y="-1"/><tile ', 1)
    assert rectangles(load(tiles(TALL), shifted)) == [(2, -21, 22, -16)]


@pytest.mark.parametrize(
    ("attributes", "alignment", "expected"),
    [
        ('width="20" height="10"', "", (100, 50, 120, 60)),
        ('width="20" height="10" rotation="90"', "", (90, 50, 100, 70)),
        (f'gid="{PLAIN}"', "", (100, 40, 110, 50)),
        (f'gid="{PLAIN}" width="20" height="10" rotation="90"', "", (100, 50, 110, 70)),
        (f'gid="{PLAIN}" width="20" height="10"', 'objectalignment="center"', (90, 45, 110, 55)),
        (f'gid="{PLAIN}" width="20" height="10"', 'objectalignment="topright"', (80, 50, 100, 60)),
        (f'gid="{SHAPED | H}" width="20" height="30"', "", (112, 26, 118, 29)),
    ],
)
def test_where_objects_lie(attributes, alignment, expected):
    level = load(objects(f'<object x="100" y="50" {attributes}/>'), TILESET.format(alignment))
    assert rectangles(level) == [expected]


def test_a_turned_rectangle_turns_clockwise_about_its_corner():
    (box,) = load(objects('<object x="100" y="50" width="20" height="10" rotation="30"/>')).others
    assert isinstance(box, Obb)
    assert box.center == pytest.approx((100 + 5 * math.sqrt(3) - 2.5, -(50 + 5 + 2.5 * math.sqrt(3)), 0))
    assert box.half == pytest.approx((10, 5, 10))
    assert box.axes[0] == pytest.approx((math.sqrt(3) / 2, -0.5, 0))


def test_a_circle_is_a_sphere():
    assert load(objects('<object x="4" y="6" width="8" height="8"><ellipse/></object>')).others == [
        Sphere((8, -10, 0), 4)
    ]


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        ('<polygon points="30,0 10,10 0,30 0,0"/>', 300),
        ('<polygon points="0,0 0,30 10,10 30,0 30,0"/>', 300),
        ("<ellipse/>", math.pi * 20 * 5),
        ("<capsule/>", 30 * 10 + math.pi * 25),
    ],
)
def test_closed_shapes_become_closed_prisms(shape, area):
    level = load(objects(f'<object x="7" y="9" width="40" height="10" rotation="20">{shape}</object>'))
    assert volume(level) == pytest.approx(area * 20, rel=0.01)


def test_a_polyline_is_only_walls():
    level = load(objects('<object x="5" y="5"><polyline points="0,0 30,0 30,40"/></object>'))
    assert len(level.triangles) == 4
    assert {(x, y) for x, y, _ in level.triangles.reshape(-1, 3).tolist()} == {(5, -5), (35, -5), (35, -45)}


def test_a_template_has_its_own_tileset_and_yields_to_the_instance():
    Path("things").mkdir()
    Path("set.tsx").write_text(TILESET.format(""))
    thing = f'<object gid="{SHAPED}" width="10" height="10">{marked("solid", "true")}</object>'
    Path("things/a.tx").write_text(f'<template><tileset firstgid="1" source="../set.tsx"/>{thing}</template>')
    instances = [
        '<object template="things/a.tx" x="0" y="10"/>',
        '<object template="things\\a.tx" x="0" y="10" width="20"/>',
        f'<object template="things/a.tx">{marked("solid", "false")}</object>',
    ]
    level = load(objects(*instances, name="Things"), '<tileset firstgid="1" tilewidth="10" tileheight="10"/>')
    assert rectangles(level) == [(1, 2, 4, 3), (2, 2, 8, 3)]


@pytest.mark.parametrize(
    ("layers", "solid"),
    [
        (tiles(1, name="Ground") + tiles(1, name="Background") + tiles(1, name="Misc"), ["Ground"]),
        (tiles(1, name="Ground") + tiles(1, name="collision_2", more='visible="0"'), ["collision_2"]),
        (tiles(1, name="Ground") + tiles(1, name="Obstacles") + tiles(1, name="NoCollision"), ["Ground", "Obstacles"]),
        (tiles(*[1] * 6, name="Floor") + tiles(1, name="Walls"), ["Walls"]),
        (tiles(1, name="a", inside=marked("Collidable", "true")) + tiles(1, name="b"), ["a"]),
        (tiles(1, name="Walls", inside=marked("solid", "false")), []),
        (tiles(1, name="Walls", more='parallaxx="0.5"') + tiles(SHAPED, name="Coins"), []),
        (tiles(SHAPED, name="a") + tiles(1, name="b"), ["a"]),
        (tiles(1, name="a") + tiles(1, name="b", more='visible="0"') + objects("<object/>", name="c"), ["a"]),
        (f'<group name="Collision">{tiles(1, name="a")}</group>{tiles(1, name="b")}', ["a"]),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, list) else "",
)
def test_what_is_solid_by_convention(layers, solid):
    assert solid_layers(load(layers)) == solid


def test_where_some_tiles_are_marked_the_rest_are_reported():
    level = load(tiles(PLAIN, MARKED, PLAIN, ONE_WAY, name="Ground"))
    assert rectangles(level) == [(10, 0, 20, 10), (0, 10, 10, 20)]
    assert level.boxes_one_way.tolist() == [False, True]
    assert [(each.what, each.count) for each in level.skipped] == [("tiles in 'Ground'", 2)]


def test_shapes_without_size_are_reported():
    level = load(objects("<object><point/></object>", '<object width="5"/>', "<object><text>Hi</text></object>"))
    assert (level.solid_count, sum(each.count for each in level.skipped)) == (0, 3)
    assert level.bounds.max == (30, 0, 10)


def test_a_one_way_layer_keeps_the_mark_on_every_shape():
    level = load(objects('<object width="20" height="4" rotation="10"/>', name="One-way platforms"))
    assert (level.others, level.triangles_one_way.tolist()) == ([], [True] * 12)


@pytest.mark.parametrize(
    ("option", "solid"), [("sky", ["Sky"]), ("*, -w*", ["Sky", "Floor"]), ("-Floor", ["Walls"]), ("Far", ["Sky"])]
)
def test_the_solid_option(option, solid):
    layers = f'<group name="Far">{tiles(1, name="Sky")}</group>' + tiles(1, name="Walls") + tiles(1, name="Floor")
    assert solid_layers(load(layers, solid=option)) == solid


def test_a_misspelled_layer_gets_the_nearest_name():
    with pytest.raises(InputError, match="Did you mean 'Solid'"):
        load(tiles(1), solid="solod")


def test_the_spawn_is_the_center_of_the_players_marker_and_not_solid():
    things = '<object name="enemy spawn" x="9"/>', '<object class="PlayerSpawn" x="10" y="20" width="4" height="6"/>'
    level = load(objects(*things))
    assert (level.spawn, level.to_level(level.spawn), level.solid_count) == ((12, -23, 0), (12, 23), 0)


@pytest.mark.parametrize(
    ("layers", "tilesets", "cause"),
    [
        (tiles(1), '<tileset firstgid="1" source="gone.tsx"/>', "tileset gone.tsx: there is no such file"),
        (tiles(1), '<tileset firstgid="1" source="https://tiles.invalid/a.tsx"/>', "only local files"),
        (objects('<object id="4" template="gone.tx"/>'), None, "object 4: template gone.tx"),
        (tiles(7), None, "tile 7 is out of range"),
        (tiles(1), "", "tile 1 is out of range"),
        (tiles(1, "x"), None, "not all tile numbers"),
        (packed(CELLS[:-4]), None, "5 cells, but is said to be 3 by 2"),
        (packed(zlib.compress(CELLS)[:-6], "zlib"), None, "cut short"),
        (packed(b"junk", "zstd"), None, "zstd data is damaged"),
        (packed(zlib.compress(bytes(10**7)), "zlib"), None, "unpacks past the limit"),
        (packed(zstd.compress(bytes(10**7)), "zstd"), None, "unpacks past the limit"),
        (tiles(1, more='width="100000" height="100000"'), None, "limit of 256 MB"),
        (objects('<object x="nan"/>'), None, r"object: Expected `float`.*\.x"),
        (objects('<object x="9e8" width="9e8" height="1"/>'), None, "limit of 1e9"),
        ("<group>" * 5000 + "</group>" * 5000, None, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_parts_are_refused(layers, tilesets, cause):
    with pytest.raises(InputError, match=f"map.tmx: .*{cause}"):
        load(layers, tilesets)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<map orientation="isometric"/>', "isometric"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', "XML entities"),
        ('<map tilewidth="10"><layer', "cut short"),
        ('{"layers": [', "cut short"),
        ('{"name": "my-package"}', "not a Tiled map"),
        (TILESET.format(""), "a Tiled tileset, not a map"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_no_orthogonal_map_is_refused(text, cause):
    with pytest.raises(InputError, match=f"map.tmx: .*{cause}"):
        load_text(text)


def named(*names, layer, key="name"):
    """Object number n stands at x = n."""
    things = (f'<object {key}="{name}" x="{x}" width="1" height="1"/>' for x, name in enumerate(names))
    return objects(*things, name=layer)


def solid_objects(level):
    return [left for left, _, right, _ in rectangles(level) if right - left == 1]


@pytest.mark.parametrize("key", ["name", "class", "type"])
@pytest.mark.parametrize(
    ("layer", "names", "solid"),
    [
        ("Obstacles", ["wall", "zombie", "shotgun", "", "Wall 2", "pillar"], [0, 3, 4, 5]),
        ("Obstacles", ["anvil", "Zombie3", "coin block"], [0, 2]),
        ("Collision", ["wall", "fountain", "water"], [0, 1, 2]),
        ("Collision", ["wall", "slime", "shotgun"], [0]),
        ("Object Layer 1", ["blocker", "portal", "", "left wall", "enemy blocker"], [0, 3]),
    ],
)
def test_objects_are_told_apart_by_name_or_class(layer, names, solid, key):
    level = load(tiles(1, name="Art") + named(*names, layer=layer, key=key))
    assert (solid_objects(level), solid_layers(level)) == (solid, [layer])
    assert sum(each.count for each in level.skipped) == len(names) - len(solid)


def test_what_only_sounds_like_a_wall_leaves_the_guess_alone():
    path = '<object name="platform1"><polyline points="0,0 9,9"/></object>'
    others = objects(path, '<object name="wall"><point/></object>', name="Paths")
    layers = tiles(1, name="Art") + named("wall torch", "secret wall", "bounds", layer="Things") + others
    assert solid_layers(load(layers)) == ["Art"]


@pytest.mark.parametrize(
    ("option", "solid"),
    [("crate", [0, 2]), ("c*", [0, 1, 2]), ("Things,-chest", [0, 2, 3, 4]), ("th*/unnamed", [3]), ("W*", [])],
)
def test_the_solid_option_chooses_objects(option, solid):
    layers = tiles(1, name="Walls") + named("crate", "chest", "Crate", "", "water", layer="Things")
    assert solid_objects(load(layers, solid=option)) == solid


def test_the_options_choose_tiles_by_number():
    level = load(tiles(PLAIN, MARKED | H, 6, ONE_WAY, name="Art"), solid="1-3,5", one_way="Art/6,-5")
    assert [left for left, *_ in rectangles(level)] == [0, 10, 20, 0]
    assert level.boxes_one_way.tolist() == [False, False, True, False]


def test_the_one_way_option_makes_a_layer_solid_too():
    level = load(tiles(1, name="Walls") + tiles(0, 1, name="Planks") + tiles(0, 0, 1, name="Art"), one_way="planks")
    assert level.boxes_one_way.tolist() == [False, True]


@pytest.mark.parametrize(
    ("layers", "warns"),
    [
        (tiles(*[1] * 6, name="Art"), True),
        (tiles(1, 1, 1) + tiles(0, 0, 0, 1, 1, 1), True),
        (tiles(1, 1, 1) + tiles(1, 1, 1), False),
        (objects('<object width="30" height="20"/>'), True),
    ],
)
def test_a_map_with_no_room_to_move_gets_a_warning(layers, warns):
    assert ["100% of its cells are solid" in each for each in load(layers).warnings] == [True] * warns
