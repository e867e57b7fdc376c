"""Grids in a game's own source, which is never run."""

from pathlib import Path

import pytest

from hitbench.scenes import InputError
from hitbench.scenes.levels import LevelOptions, is_level, read_level
from support.cli import hitbench

WALLS = [(3, 0), (1, 1), (3, 1), (0, 2), (1, 2), (2, 2), (3, 2)]
STRINGS, NUMBERS = "['   X', ' X X', 'XXXX']", "[[0, 0, 0, 1], [0, 1, 0, 1], [1, 1, 1, 1]]"
AROUND = '''"""Settings.

   ######
   #    #
   ######
"""
import pygame
open("ran", "w")
SKY, GRASS = '#060C17', '#94D7F2'
PALETTE = ['#000000', '#000011', '#001100', '#110000', '#111111']
COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)]
PLATFORMS = [(0, 500, 100, 20), (100, 500, 100, 20), (200, 500, 100, 20), (0, 100, 100, 20)]
WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)]
P1, P2 = [K.a, K.d, K.w, K.s], [K.left, K.right, K.up, K.down]
mappings = [P1, P2, P1, P2]
MENU = ['Start game', 'Options', 'High scores', 'Quit']
{}
class Player(pygame.sprite.Sprite):
    pass
'''
SPELLINGS = {
    "strings": f"LEVEL = {STRINGS}",
    "numbers, with any name": f"data: list = {NUMBERS}",
    "tuples": "m = ((0, 0, 0, 1), (0, 1, 0, 1), (1, 1, 1, 1))",
    "names": "_, W = False, 2\nmaze = [[_, _, _, W], [_, W, _, W], [W, W, W, W]]",
    "names from elsewhere": "maze = [[_, _, _, X], [_, X, None, X], [X, X, X, X]]",
    "an enum": "class T:\n  AIR = -1\n  ROCK = 0\nA, R = T.AIR, T.ROCK\nm = [[A, A, A, R], [A, R, A, R], [T.ROCK] * 4]",
    "sums": "level = ['.' * 3 + '#'] + [2 * '.#', '#' * 4]",
    "one string": 'level = """\n   #\n # #\n####\n"""',
    "a split string": 'level = textwrap.dedent("""\n    0,0,0,1\n    0,1,0,1\n    1,1,1,1""").strip().split("\\n")',
    "numbers in strings": "level = ['0,0,0,1', '0,1,0,1', '1,1,1,1']",
    "letters in lists": f"level = [list(row) for row in {STRINGS}]",
    "numpy": f"level = np.array({NUMBERS}, dtype=int)",
    "in a method": f"class Map:\n  def __init__(self):\n    self.tiles = {NUMBERS}",
    "in a call": f"game = Game(title='A game', level=Level({STRINGS}))",
    "returned": f"def load():\n  return {STRINGS}",
    "in a table": f"LEVELS = {{1: {{'name': 'Cave', 'rows': {STRINGS}}}}}",
    "row by row": "level = []\nlevel.append('...#')\nlevel.append('.#.#')\nlevel += ['####']",
    "one flat list": "tiles = [\n0, 0, 0, 1,\n0, 1, 0, 1,\n1, 1, 1, 1,\n]",
    "P for platform": "level = " + STRINGS.replace("X", "P"),
}


def load(source, name="settings.py", **options):
    Path(name).write_text(source)
    return read_level(Path(name), LevelOptions(**options))


def walls(level):
    return [(low[0], -high[1]) for low, high in level.boxes.tolist()]


@pytest.mark.parametrize("name", ["settings.py", "settings.txt"])
@pytest.mark.parametrize("source", SPELLINGS.values(), ids=SPELLINGS)
def test_the_grid_is_found_among_other_tables(source, name):
    level = load(AROUND.format(source), name)
    assert (walls(level), level.warnings, is_level(Path(name))) == (WALLS, [], True)
    assert not Path("ran").exists()


@pytest.mark.parametrize("rows", [STRINGS, NUMBERS])
def test_other_languages_have_colors_too(rows):
    source = f"const SKY = '#060C17';\nconst level = {rows};\nconst GRASS = '#94D7F2';\nconst start = [1, 1];"
    assert walls(load(source, "level.txt")) == WALLS


def test_a_game_file_is_walked_and_not_run():
    load(AROUND.format(f"LEVELS = [{STRINGS}, {NUMBERS}]"))
    assert "LEVELS[0] is read" in hitbench("run", "settings.py", "--frames", 2).stderr
    assert not hitbench("run", "settings.py", "--frames", 2, "--map", "LEVELS[1]", "--one-way", "1").stderr
    assert not Path("ran").exists()


def test_of_several_grids_one_is_read_and_the_rest_are_named():
    source = f"SHIP = ['..#..', '.###.', '#####']\nLEVELS = [{STRINGS}, ['#.#', '###']]"
    level = load(source)
    assert walls(level) == WALLS and level.warnings[0].endswith("--map: LEVELS[1], SHIP")
    assert [len(load(source, map=name).boxes) for name in ("LEVELS[1]", "ship")] == [5, 9]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (AROUND.format("level = [[roll() for x in range(9)] for y in range(9)]"), "no grid is written out"),
        ("level = [[1] * 10**9] * 99999999999", "no grid is written out"),
        ("row = [1, 0] * 900000\nlevel = [row] * 900000", "more cells than the limit"),
        ("level = [\n[1, 0, 0],\n[1, 0],\n[1, 1, 1]]", "line 3 has 2 cells"),
        ("level = [\n'###',", "line 1: not valid Python 3"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(source, cause):
    with pytest.raises(InputError, match=f"settings.py: .*{cause}"):
        load(source)


@pytest.mark.parametrize(
    "head",
    [
        "from hitbench.scenes import BodyPreset\nclass Mine(BodyPreset):",
        "from hitbench.scenes import Preset as Base\nclass Mine(Base[int]):",
        "from shared import other, Base\nclass Mine(Base):",
        "import shared\nclass Mine(shared.Base):",
    ],
)
def test_a_preset_with_a_grid_in_it_is_still_a_preset(head):
    Path("shared.py").write_text("import mine\nfrom hitbench.scenes import BodyPreset as Base")
    Path("mine.py").write_text(f"{head}\n  LEVEL = {STRINGS}")
    assert not is_level(Path("mine.py"))
