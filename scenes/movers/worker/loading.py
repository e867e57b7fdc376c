"""Imports the user's module much as `python game.py` would, and finds the function in it."""

import difflib
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ...formats.files import read_bytes
from ...model.errors import InputError
from ..forms import ADVICE
from ..spec import Spec
from .alarm import Overdue, time_limit, users_traceback

GAME_LOOP = (
    "If the file starts its game when it is imported, put the game loop under "
    '`if __name__ == "__main__":`, or move the function to a file of its own. '
    "A pygame game needs neither: `hitbench watch GAME.py` plays it as it is."
)
SLOW_START = f"If it only takes long to load, raise --timeout. {GAME_LOOP}"
_HEADING = "Traceback (most recent call last):\n"


class Target(NamedTuple):
    module: ModuleType
    owner: Any
    """The module, class or object that has it."""
    name: str
    roots: list[Path]
    """The folders that hold the user's code."""

    @property
    def value(self) -> Any:
        return getattr(self.owner, self.name)

    def made(self) -> Any:
        """A class keeps state, so each run gets an instance of its own."""
        if inspect.isclass(self.owner) and inspect.isfunction(inspect.getattr_static(self.owner, self.name, None)):
            return getattr(self.owner(), self.name)
        return self.value() if inspect.isclass(self.value) else self.value


def load(spec: Spec, seconds: float) -> Target:
    file = Path(spec.place).expanduser().absolute() if spec.is_file else None
    if file and not os.path.isfile(file):  # noqa: PTH113  The Path method raises on a name that is too long
        raise InputError(f"there is no file {spec.place}{_nearest(file.name, _files_beside(file))}")
    source = read_bytes(file) if file else b""
    name, roots = _place_of(file) if file else (spec.place, [Path.cwd()])
    _make_room(roots)
    sys.argv, sys.dont_write_bytecode = [spec.place], True
    try:
        with time_limit(seconds):
            module = _import_file(name, file, source) if file else importlib.import_module(name)
    except Overdue as error:
        where = users_traceback(error)
        raise InputError(f"importing it did not end within {seconds:g} s. {SLOW_START}\n{where}") from None
    except SystemExit as error:
        raise InputError(f"it exits when it is imported. {GAME_LOOP}\n{users_traceback(error)}") from None
    except SyntaxError as error:
        place = Path(error.filename or spec.place).name + (f", line {error.lineno}" if error.lineno else "")
        raise InputError(f"{type(error).__name__} in {place}: {error.msg}\n{error.text or ''}".rstrip()) from None
    except BaseException as error:
        raise InputError(f"importing it failed.\n{users_traceback(error).removeprefix(_HEADING)}") from None

    owner: Any = None
    value: Any = module
    for part in spec.name.split("."):
        if not hasattr(value, part):
            known = [name for name, member in vars(value).items() if _is_own(member, module)]
            raise InputError(f"there is no {part!r} in it{_nearest(part, known)}")
        owner, value = value, getattr(value, part)
    target = Target(module, owner, part, roots)
    try:
        target.made()
    except (Exception, SystemExit) as error:
        problem = users_traceback(error)
        raise InputError(f"cannot make an instance of its class without arguments.\n{problem}\n{ADVICE}") from None
    return target


def _place_of(file: Path) -> tuple[str, list[Path]]:
    """The module's full name, so that relative imports work, and the folders to import from."""
    names, root = [file.stem], file.parent
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        names, root = [root.name, *names], root.parent
    return ".".join(names).removesuffix(".__init__"), list(dict.fromkeys([file.parent, root]))


def _make_room(roots: list[Path]) -> None:
    """Their `random.py` must win over the one that the worker has already imported, as it would in their game."""
    sys.path[:0] = map(str, roots)
    sys.path.append(str(Path.cwd()))
    needed = {"hitbench", "__main__", "os", "encodings", "importlib", *sys.builtin_module_names}
    theirs = {
        name
        for name in {name.partition(".")[0] for name in sys.modules} - needed
        if any((root / f"{name}.py").is_file() or (root / name / "__init__.py").is_file() for root in roots)
    }
    for name in [name for name in sys.modules if name.partition(".")[0] in theirs]:
        del sys.modules[name]


def _import_file(name: str, file: Path, source: bytes) -> ModuleType:
    try:
        return _run_file(name, file, source)
    except FileNotFoundError:
        if Path.cwd() == file.parent:
            raise
    os.chdir(file.parent)  # a game that loads "player.png" expects to be started in its own folder
    return _run_file(name, file, source)


def _run_file(name: str, file: Path, source: bytes) -> ModuleType:
    loader = importlib.machinery.SourceFileLoader(name, str(file))
    found = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert found
    module = importlib.util.module_from_spec(found)
    if "." in name and "." not in file.stem:
        importlib.import_module(name.rpartition(".")[0])
        if name in sys.modules:  # its package has imported it
            return sys.modules[name]
    sys.modules.setdefault(name, module)
    # Never from cached bytecode, which misses an edit of the same length within the same second.
    exec(compile(source, str(file), "exec", dont_inherit=True), vars(module))
    return module


def _is_own(member: object, module: ModuleType) -> bool:
    return callable(member) and getattr(member, "__module__", None) == module.__name__


def _files_beside(file: Path) -> list[str]:
    return sorted(path.name for path in file.parent.glob("*.py")) if os.path.isdir(file.parent) else []  # noqa: PTH112


def _nearest(name: str, known: list[str]) -> str:
    if nearest := difflib.get_close_matches(name, known, n=1, cutoff=0.5):
        return f". Did you mean {nearest[0]!r}?"
    return f". There is: {', '.join(known[:12])}" if known else ""


def own_files(target: Target) -> list[str]:
    """The files to watch for edits."""
    modules = [target.module, *sys.modules.values()]
    files = [
        Path(file) for module in modules if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
    ]
    theirs = [
        file
        for file in files
        if "site-packages" not in file.parts and any(file.is_relative_to(root) for root in target.roots)
    ]
    return [str(file) for file in dict.fromkeys([*files[:1], *theirs])]
