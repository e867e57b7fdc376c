"""LDtk projects. Cells are 10 by 10, and positions are in the world's pixels, y down."""

import json
from pathlib import Path

import pytest

from hitbench.scenes import InputError
from hitbench.scenes.levels import LevelOptions, read_level
from hitbench.scenes.levels.reading import level_kind

DIRT, LADDER, ONE_WAY, UNNAMED, FLOOR, LAVA_ROCK, VINE = range(1, 8)
VALUES = [
    {"value": ONE_WAY, "identifier": "one_way"}, {"value": DIRT, "identifier": "dirt"},
    {"value": LADDER, "identifier": "ladder"}, {"value": UNNAMED, "identifier": None},
    {"value": FLOOR, "identifier": "floor"}, {"value": LAVA_ROCK, "identifier": "lava_rock"},
    {"value": VINE, "identifier": "vine", "groupUid": 9},
]  # fmt: skip
DEFINITIONS = {
    "layers": [
        {"uid": 1, "intGridValues": VALUES, "intGridValuesGroups": [{"uid": 9, "identifier": "Decoration"}]},
        {"uid": 2, "parallaxFactorX": 0.5},
    ],
    "tilesets": [{"uid": 5, "enumTags": [{"enumValueId": "Solid", "tileIds": [8]}]}],
}


def layer(name, kind, **more):
    return {"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 10, "layerDefUid": 1, **more}


def cells(*values, name="Terrain", **more):
    return layer(name, "IntGrid", intGridCsv=[*values, *[0] * 6][:6], **more)


def tiles(*ids, name="Tiles", **more):
    return layer(name, "Tiles", gridTiles=[{"px": [10 * x, 0], "t": t} for x, t in enumerate(ids)], **more)


def entities(*things):
    return layer("Entities", "Entities", entityInstances=list(things))


def entity(name, x=0, y=0, **more):
    return {"__identifier": name, "px": [x, y], "width": 4, "height": 6, **more}


def room(*layers, name="Start", x=0, y=0, **more):
    size = {"pxWid": 30, "pxHei": 20}
    return {"identifier": name, "worldX": x, "worldY": y, **size, "layerInstances": list(layers), **more}


def project(*rooms, **more):
    return {"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": DEFINITIONS, "levels": list(rooms), **more}


def load(document, name="world.ldtk", **options):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(json.dumps(document))
    return read_level(Path(name), LevelOptions(**options))


def corners(level):
    return [(low[0], -high[1]) for low, high in level.boxes.tolist()]


def test_values_are_solid_unless_their_name_or_group_says_otherwise():
    level = load(project(room(cells(ONE_WAY, LADDER, DIRT, UNNAMED, VINE, LAVA_ROCK))))
    assert corners(level) == [(0, 0), (20, 0), (0, 10), (20, 10)]
    assert level.boxes_one_way.tolist() == [True, False, False, False]
    assert [each.what for each in level.skipped] == [
        f"cells named '{name}' in 'Terrain'" for name in ("ladder", "vine")
    ]


def test_a_slope_is_a_box_and_gets_a_warning():
    definitions = {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "SlopeLeft"}]}]}
    level = load(project(room(cells(1)), defs=definitions))
    assert len(level.boxes) == 1 and "'SlopeLeft' in 'Terrain' are whole boxes" in level.warnings[0]


def test_a_floor_is_solid_from_the_side_but_not_from_above():
    assert len(load(project(room(cells(0, 0, 0, FLOOR, FLOOR, DIRT)))).boxes) == 3
    assert corners(load(project(room(cells(*[FLOOR] * 5, DIRT))))) == [(20, 10)]


@pytest.mark.parametrize(
    ("layers", "solid"),
    [
        ([cells(DIRT, name="IntGrid"), tiles(1, name="Walls")], ["IntGrid"]),
        ([cells(DIRT, name="Biomes"), cells(DIRT, name="Collisions")], ["Collisions"]),
        ([cells(DIRT, name="Background"), cells(DIRT, name="Far", layerDefUid=2), cells(DIRT)], ["Terrain"]),
        ([tiles(1, name="Art"), tiles(1, name="Walls")], ["Walls"]),
        ([tiles(1, name="Art"), tiles(1, 8, **{"__tilesetDefUid": 5})], ["Tiles"]),
        ([tiles(1, name="Art"), tiles(1, visible=False), entities(entity("Mob"))], ["Art"]),
        ([cells(DIRT), entities(entity("Wall"), entity("Mob"))], ["Terrain", "Entities"]),
        ([cells(DIRT), layer("Walls", "AutoLayer", autoLayerTiles=[{}])], ["Terrain"]),
    ],
)
def test_which_layers_are_solid(layers, solid):
    level = load(project(room(*layers)))
    assert [each.name for each in level.layers if each.solid] == solid
    assert len(level.boxes) == len(solid)


@pytest.mark.parametrize(
    ("option", "columns"),
    [("ladder", [10]), ("1-2", [0, 10]), ("Terrain/3-", [20]), ("-dirt", [20]), ("Decoration", [0])],
)
def test_the_solid_option_takes_names_groups_and_ranges(option, columns):
    level = load(project(room(cells(DIRT, LADDER, ONE_WAY, VINE * (option == "Decoration")))), solid=option)
    assert [x for x, _ in corners(level)] == columns


def test_entities_stand_by_their_pivots_and_layers_by_their_offsets():
    solid = [{"__identifier": "solid", "__value": True}]
    things = (
        entity("Player", 15, 20, **{"__pivot": [0.5, 1]}),
        entity("Crate", 8, 8, fieldInstances=solid, **{"__pivot": [1, 1]}),
    )
    level = load(project(room(entities(*things), cells(DIRT, **{"__pxTotalOffsetX": 3}), x=100, y=-50)))
    assert corners(level) == [(104, -48), (103, -50)]
    assert level.to_level(level.spawn) == (115, -33)


ROOMS = room(cells(DIRT)), room(cells(DIRT), name="East", x=30), room(cells(0, DIRT), name="Cellar", worldDepth=-1)


@pytest.mark.parametrize(
    ("layout", "chosen", "expected", "others"),
    [
        ("Free", "", [(0, 0), (30, 0)], "Cellar"),
        ("GridVania", "east", [(30, 0)], "Start, Cellar"),
        ("Free", "Cellar", [(10, 0)], "Start, East"),
        ("LinearHorizontal", "", [(0, 0)], "East, Cellar"),
        ("LinearVertical", "East", [(0, 0)], "Start, Cellar"),
    ],
)
def test_levels_that_share_a_map_are_read_together(layout, chosen, expected, others):
    level = load(project(*ROOMS, worldLayout=layout), map=chosen)
    assert (corners(level), [each.what for each in level.skipped]) == (expected, [f"other levels ({others})"])


def test_several_worlds():
    worlds = [
        {"identifier": name, "worldLayout": "Free", "levels": [each]}
        for name, each in zip("AB", ROOMS[:2], strict=True)
    ]
    document = project(worlds=worlds, worldLayout=None)
    assert (corners(load(document)), corners(load(document, map="B"))) == ([(0, 0)], [(30, 0)])


def test_a_level_in_a_file_of_its_own():
    alone = load(room(cells(DIRT, LADDER), x=-1, y=-1), "world/Start.ldtkl")
    assert corners(alone) == [(0, 0), (10, 0)] and "world.ldtk is not beside" in alone.warnings[0]
    assert corners(load(project(room(layerInstances=None, externalRelPath="world/Start.ldtkl")))) == [(0, 0)]
    beside = read_level(Path("world/Start.ldtkl"))
    assert (corners(beside), beside.warnings) == ([(0, 0)], [])


def test_an_old_project_saved_as_json():
    old = layer("Terrain", "IntGrid", intGrid=[{"coordId": 4, "v": 0}, {"coordId": 5, "v": 1}])
    definitions = {"layers": [{"uid": 1, "intGridValues": [{"identifier": "walls"}, {"identifier": "water"}]}]}
    assert corners(load(project(room(old), defs=definitions), "world.json")) == [(10, 10)]
    assert level_kind(Path("world.json")) == "map"


@pytest.mark.parametrize(
    ("document", "options", "cause"),
    [
        ({"name": "my-package"}, {}, "not an LDtk file"),
        (project(), {}, "it has no levels"),
        (project(room(layer("A", "IntGrid", intGridCsv=[1] * 5))), {}, "level Start, layer 'A': it has 5 cells"),
        (project(room(layerInstances=None, externalRelPath="gone.ldtkl")), {}, "level Start: there is no such file"),
        (project(*ROOMS), {"map": "celar"}, "Did you mean 'Cellar'"),
        (project(*ROOMS), {"solid": "drit"}, "Did you mean 'dirt'"),
    ],
)
def test_refusals(document, options, cause):
    with pytest.raises(InputError, match=f"world.ldtk: .*{cause}"):
        load(document, **options)
