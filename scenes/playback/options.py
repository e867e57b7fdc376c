"""The options that go with a scene, on the command line or in a shots file."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..model.errors import InputError
from ..model.settings import Parameter
from ..movers.registry import admit, command_of
from ..movers.spec import AUTO, Calling, CommandLine, Spec, names_user_code, relocated
from .opening import SceneName, open_script
from .script import Script


@dataclass(frozen=True)
class Options:
    settings: Mapping[str, Any]
    methods: Sequence[Any] = ()
    rates: Sequence[Any] = ()
    code: str | None = None
    rect: str | None = None
    form: str | None = None
    calling: Calling = AUTO
    """What else is said of how the code is called."""

    @staticmethod
    def of(
        method: Any = None, speed: Any = None, direction: Any = None, heading: Any = None, fps: Any = None,
        values: Any = None, allow: Any = None, code: str | None = None, rect: str | None = None,
        form: str | None = None, command: Any = None, timeout: Any = None, **more: Any,
    ) -> Options:  # fmt: skip
        """`method`, `command`, `fps` and `allow` may each be one value or several.

        `values` is a mapping, or NAME=VALUE texts.
        """
        settings = dict(values) if isinstance(values, Mapping) else dict(map(_assignment, _several(values)))
        named = {"speed": speed, "direction": direction, "heading": heading, "allow": ",".join(_several(allow)) or None}
        settings |= {name: value for name, value in (named | more).items() if value is not None}
        methods = [*_several(method), *map(CommandLine, _several(command))]
        calling = AUTO if timeout is None else AUTO._replace(timeout=Parameter("timeout", 0.0).check(timeout))
        return Options(settings, methods, _several(fps), code, rect, form, calling)

    @property
    def variants(self) -> list[dict[str, Any]]:
        """Each method at each frame rate. With more than one, they run side by side."""
        choices = {name: values for name, values in (("method", self.methods), ("fps", self.rates)) if values}
        return [dict(zip(choices, chosen, strict=True)) for chosen in itertools.product(*choices.values())]

    def open(self, scene: SceneName, folder: Path = Path()) -> Script:
        calling = self.calling._replace(folder=folder, form=self.form or "auto", rect=self.rect or "auto")
        admit(self.settings.get("method"), calling)
        script = open_script(scene, folder / self.code if self.code else None, folder, self.settings)
        first, *others = replace(self, methods=[admit(method, calling) for method in self.methods]).variants
        varying = [name for name, values in (("method", self.methods), ("fps", self.rates)) if len(values) > 1]
        rivals = [{name: other[name] for name in varying} for other in others]
        return script.with_settings({**self.settings, **first}).with_rivals(rivals)

    def arguments(self, folder: Path) -> list[str]:
        """The same, as words of a command line. A method given as a function has no such form, and is left out."""
        pairs = [_naming(folder, method) for method in self.methods if isinstance(method, str | CommandLine)]
        pairs += [("--fps", rate) for rate in self.rates]
        for name, value in self.settings.items():
            has_flag = name in ("speed", "direction", "heading", "allow")
            pairs.append((f"--{name}", value) if has_flag else ("--set", f"{name}={value}"))
        pairs += [(flag, way) for flag, way in (("--rect", self.rect), ("--form", self.form)) if way and way != "auto"]
        if self.calling.timeout != AUTO.timeout:
            pairs.append(("--timeout", f"{self.calling.timeout:g}"))
        if self.code:
            pairs.append(("--preset", str(folder / self.code)))
        return [str(word) for pair in pairs for word in pair]


def _naming(folder: Path, method: str | CommandLine) -> tuple[str, Any]:
    """Its flag and value, for use from another folder."""
    if isinstance(method, str) and not command_of(method):
        return "--method", str(folder / method) if names_user_code(method) and Spec.parse(method).is_file else method
    command = method.text if isinstance(method, CommandLine) else command_of(method)
    return "--command", command if folder == Path() else relocated(command, folder)


def _several(value: Any) -> list[Any]:
    return [] if value is None else list(dict.fromkeys(value)) if isinstance(value, list | tuple) else [value]


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"set needs NAME=VALUE, not {text!r}")
    return name, value
