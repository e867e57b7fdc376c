"""The manual's commands and examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from hitbench.collision.response import METHODS
from hitbench.scenes import run
from hitbench.scenes.presets import built_in
from hitbench.scenes.referee import KINDS
from hitbench.viewer.shots.shot import read_shots
from support.cli import ROOT, hitbench, refusal

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    lines += re.findall(r"^\|.*\| `(.*)` \|$", text(page), re.MULTILINE) if page == "README.md" else []
    return [shlex.split(line)[1:] for line in lines if line.startswith("hitbench ") and "game.py" not in line]


@pytest.fixture(autouse=True)
def examples(in_an_empty_folder):
    shutil.copytree(ROOT / "examples", "examples", ignore=shutil.ignore_patterns("node_modules"))


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_commands(page):
    for words in commands(page):
        if words[0] == "view":
            assert "no display" in refusal(*words)  # which it says only once the scene and the options are good
        else:
            assert hitbench(*words).stdout


def test_the_library_examples():
    examples = blocks("library.md", "python")
    assert len(examples) == 4
    for example in examples:
        exec(example, {})


def test_the_example_method():
    Path("my_method.py").write_text(*blocks("architecture.md", "python"))
    assert (
        "No faults"
        in hitbench("run", "examples/scenes/floor.toml", "--method", "my_method.py:step", "--frames", 30).stdout
    )


def test_the_example_files():
    for example in blocks("formats.md", "toml"):
        Path("scene.toml").write_text(example)
        assert len(run("scene.toml", frames=3).frames) == 3
    Path("examples/listed.toml").write_text(*blocks("screenshots.md", "toml"))
    assert [shot.open()[1] for shot in read_shots(Path("examples/listed.toml"))] == [20]


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        assert not heading or re.search(rf"(?im)^#+ {heading.replace('-', '.')}$", path.read_text(encoding="utf-8")), (
            heading
        )


def test_nothing_is_left_out():
    assert all(
        f"## {name}\n\n{preset.summary} {preset.hint}" in text("presets.md") for name, preset in built_in().items()
    )
    assert all(f"| `{name}` |" in text("methods.md") for name in METHODS)
    assert all(f"`{kind}`" in text("referee.md") for kind in KINDS)
    assert all(f"docs/{page}" in text("README.md") for page in PAGES if page != "README.md")
