"""A preset's parameters, declared once for the panel, `--set` and `list`, and the values that they have."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hitbench.collision.limits import LARGEST_COORDINATE

from .errors import InputError, unknown
from .limits import LEAST_FPS, MOST_FPS

_TRUTHS = {"true": True, "on": True, "yes": True, "1": True, "false": False, "off": False, "no": False, "0": False}


@dataclass(frozen=True)
class Parameter:
    """The type of `default` is the parameter's type: bool, int, float or str."""

    name: str
    default: Any
    help: str = ""
    limits: tuple[float, float] = (-LARGEST_COORDINATE, LARGEST_COORDINATE)
    slider: tuple[float, float] | None = None
    """The range that the panel offers, where that is less than the limits."""
    choices: tuple[Any, ...] = ()
    restarts: bool = False
    """Whether a change builds the scene anew."""

    def check(self, value: Any) -> Any:
        """The value as this parameter's type. It may be given as text."""
        if isinstance(self.default, bool):
            if (truth := _TRUTHS.get(str(value).strip().lower())) is None:
                raise InputError(f"{self.name} must be true or false, not {value!r:.60}")
            return truth
        if isinstance(self.default, str):
            text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value).strip()
            text = text.lower() if self.choices else text
            if self.choices and text not in self.choices:
                raise unknown(self.name, str(value), self.choices)
            return text
        return self._number(value)

    def _number(self, value: Any) -> float:
        try:
            number = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        whole, (low, high) = isinstance(self.default, int), self.limits
        if self.choices and number not in self.choices:
            raise InputError(f"{self.name} must be one of {', '.join(map(str, self.choices))}, not {value!r:.60}")
        if not low <= number <= high or (whole and not number.is_integer()):
            kind = "a whole number" if whole else "a number"
            raise InputError(
                f"{self.name} must be {kind} from {low:,.10g} to the limit of {high:,.10g}, not {value!r:.60}"
            )
        return int(number) if whole else number


class Settings(Mapping[str, Any]):
    """The value of each parameter, read as `settings.speed`. Immutable."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = dict(values)

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["_values"][name]
        except KeyError:
            raise AttributeError(f"there is no setting {name!r}") from None

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __or__(self, changes: Mapping[str, Any]) -> Settings:
        return Settings({**self._values, **changes})

    def __repr__(self) -> str:
        return f"Settings({self._values})"

    @property
    def dt(self) -> float:
        return 1 / float(self.fps)


def motion_parameters(speed: float, direction: float, heading: float, fps: float) -> list[Parameter]:
    """The four that every preset has."""
    return [
        Parameter("speed", float(speed), "units a second", (0, LARGEST_COORDINATE), (0.5, 6000)),
        Parameter("direction", float(direction), "degrees from +x toward +y", slider=(-180, 180)),
        Parameter("heading", float(heading), "degrees about y", slider=(-180, 180)),
        Parameter("fps", float(fps), "steps a second", (LEAST_FPS, MOST_FPS), (2, 240)),
    ]


def parse_numbers(text: str, name: str, example: str) -> list[float]:
    number = Parameter(f"{name} (such as {example})", 0.0)
    return [number.check(part) for part in re.split(r"\s*[,xX×*;\s]\s*", text.strip("()[] "))]


def parse_body_size(text: str) -> tuple[float, float]:
    """A width and a height, or one number for both."""
    sizes = parse_numbers(text, "body size", "12x16")
    if len(sizes) > 2 or min(sizes) <= 0:
        raise InputError(f"body size must be a width and a height above zero, as in 12x16, not {text!r}")
    return sizes[0], sizes[-1]
