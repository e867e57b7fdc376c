"""Text and CSV grids, however they were saved or typed."""

from pathlib import Path

import pytest

from hitbench.scenes import InputError
from hitbench.scenes.levels import LevelOptions, read_level
from hitbench.scenes.levels.reading import level_kind

WALLS = [(3, 0), (1, 1), (3, 1), (0, 2), (1, 2), (2, 2), (3, 2)]
CSV = "0,0,0,1\n0,1,0,1\n1,1,1,1\n"
SPELLINGS = {
    "csv": CSV,
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "decimal commas": CSV.replace(",", ";").replace("0", "0,00").replace("1", "1,5"),
    "tabs": CSV.replace(",", "\t"),
    "spaces": CSV.replace(",", "  "),
    "spaces and a letter": "0 P 0 12\n0 12 0 7\n3 3 3 3",
    "digits and signs": "000#\n0#0#\n####",
    "digits": CSV.replace(",", ""),
    "quoted": '"0","0","0","1"\n"0","1","0","1"\n"1","1","1","1"',
    "trailing commas": "0, 0, 0, 1,\n0, 1, 0, 1,\n1, 1, 1, 1",
    "blank cells": ",,,x\n,x,,x\nx,x,x,x\n,,,\n",
    "blank cells and tabs": "\t\t\t1\n\t1\t\t1\n1\t1\t1\t1\n",
    "title and header": "Level 1\n\nA,B,C,D\n" + CSV + "\nmade by Sam\n",
    "size line": "4 3\n" + CSV.replace(",", " "),
    "pandas": ",0,1,2,3\n0,0,0,0,1\n1,0,1,0,1\n2,1,1,1,1\n",
    "pandas without index": "0,1,2,3\n" + CSV,
    "savetxt": CSV.replace(",", " ").replace("0", "0.0e+00").replace("1", "1.0e+00"),
    "booleans": CSV.replace("0", "FALSE").replace("1", "TRUE"),
    "Tiled export": "-1,-1,-1,0\n-1,7,-1,0\n0,0,0,-2147483641\n",
    "ActionScript": "var BLOCK_DATA:Array = [\n\t[0, 0, 0, 1],\n\t[0, 1, 0, 1], // [9, 9]\n\t[1, 1, 1, 1]\n];",
    "C": "int map[3][4] = { /* top */ {0,0,0,1}, {0,1,0,1}, {1,1,1,1} };",
    "flat C array": "int map[] = {\n" + CSV.replace("\n", ",\n") + "};",
    "rows of a list": "[0, 0, 0, 1],\n[0, 1, 0, 1],\n[1, 1, 1, 1]",
    "printed array": "[[0 0 0 1]\n [0 1 0 1]\n [1 1 1 1]]",
    "list of strings": 'LEVEL = [\n    "   #",\n    " # #",  # a pillar\n    "####",\n]',
    "strings on one line": '["...#", ".#.#", "####"]',
    "drawing": "   #\n # #\n####\n",
    "drawing with a title": "The cave\n\n...#\n.#.#\n####",
    "spaced drawing": ". . . #\n. # . #\n# # # #",
}


def load(content, name="grid.txt", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_level(Path(name), LevelOptions(**options))


def cells(level):
    return [(low[0], -high[1]) for low, high in level.boxes.tolist()]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_walls_in_reading_order(spelling):
    assert cells(load(SPELLINGS[spelling])) == WALLS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(encoding):
    assert cells(load(("Höhle\n" + CSV).replace("\n", "\r\n").encode(encoding), "GRID.CSV")) == WALLS


def test_a_json_file_may_be_a_list_of_rows():
    assert cells(load("[[0,0,0,1],[0,1,0,1],[1,1,1,1]]", "grid.json")) == WALLS


def test_cells_are_unit_squares_with_y_turned_up():
    level = load("...\n.P.\n..#", scale=10)
    assert level.boxes.tolist() == [[[20, -30, -10], [30, -20, 10]]]
    assert (level.flat, level.unit, level.spawn) == (True, 10, (15, -15, 0))
    assert level.to_level(level.spawn) == (1.5, 1.5)
    assert level.from_level((1.5, 1.5)) == level.spawn


def test_blank_rows_and_inner_spaces_are_open_air():
    assert cells(load(",,\n,,\n1,,1")) == [(0, 2), (2, 2)]
    assert cells(load("#  #\n\n#  #")) == [(0, 0), (3, 0), (0, 2), (3, 2)]


def test_every_value_and_title_is_accounted_for():
    level = load("My level\n#####\n#o^ #\n#####")
    assert {layer.name: (layer.items, layer.solid) for layer in level.layers} == {
        "#": (12, True), "o": (1, False), "^": (1, False), "blank": (1, False),
    }  # fmt: skip
    assert [each.count for each in level.skipped] == [1]


def test_a_stray_word_does_not_cost_its_row():
    level = load("#REF!" + CSV[1:])
    assert cells(level) == WALLS
    assert "#REF!" in [layer.name for layer in level.layers]


@pytest.mark.parametrize(("solid", "columns"), [("2", [2]), ("0,3", [0, 3]), ("-2", [1, 3]), ("*,-1", [0, 2, 3])])
def test_the_solid_option_names_values(solid, columns):
    assert cells(load("0,1,2,3", solid=solid)) == [(column, 0) for column in columns]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("This is a shopping list.\n", "not a grid"),
        ("name,price\napples,dear\npears,cheap\n", "not a grid"),
        (CSV[:-5], "line 3 has 2 cells, but most rows have 4"),
        ("[[0, 1], [1, 1], [1,", "cut short"),
        ("[[0, 1, 1,", "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary data"),
        (" \n", "empty"),
        (("#" * 1500 + "\n") * 1500, "limit of 2,000,000"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refusals(content, cause):
    with pytest.raises(InputError, match=f"grid.txt: .*{cause}"):
        load(content)


@pytest.mark.parametrize(
    ("name", "start", "kind"),
    [
        ("a.csv", "0,1", "grid"),
        ("a.JSON", "\n [[0, 1]", "grid"),
        ("a.json", '{"layers"', "map"),
        ("a.obj", "v", "mesh"),
    ],
)
def test_the_start_of_a_file_tells_a_grid_from_a_map(name, start, kind):
    Path(name).write_text(start, encoding="utf-16")
    assert level_kind(Path(name)) == kind


@pytest.mark.parametrize(
    ("option", "columns"), [("2-10", [1, 2, 3]), ("1,9..10", [0, 2, 3]), ("10-", [3, 4]), ("-2-9", [0, 3, 4])]
)
def test_ranges_of_values(option, columns):
    assert [x for x, _ in cells(load("1,2,9,10,100,0\n0,0,0,0,0,0", solid=option))] == columns


def test_one_way_cells_keep_their_place_in_the_order():
    level = load("#.--#\n#####", one_way="-")
    assert (cells(level)[:4], level.boxes_one_way.tolist()[:4]) == ([(0, 0), (2, 0), (3, 0), (4, 0)], [0, 1, 1, 0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"solid": "9-1"}, "runs backward"), ({"one_way": "5-7"}, "unknown cell"), ({"map": "a"}, "one level")],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        load(CSV, **options)
