"""What the custom properties or fields of a thing in a map say about it."""

import re
from collections.abc import Mapping
from typing import Any

_SOLID = re.compile(r"(is|has|ge)?(solid|collides?|collid[ae]ble|collision|collider|block(s|ed|ing)|wall|obstacle)")
_NOT_SOLID = re.compile(r"(is)?(sensor|trigger|passable|nocollision|nonsolid)")
_ONE_WAY = re.compile(r"(is)?(oneway|jumpthr(ough|u)|passthr(ough|u)|semisolid|floating)(platform|collision)?")


def said_solid(properties: Mapping[str, Any]) -> bool | None:
    """True or False if a property says so, else None."""
    values = _plain(properties)
    if any(_is_true(value) for key, value in values.items() if _NOT_SOLID.fullmatch(key)):
        return False
    if said := [_is_true(value) for key, value in values.items() if _SOLID.fullmatch(key)]:
        return any(said)
    return str(values["bodytype"]).lower() != "dynamic" if "bodytype" in values else None


def said_one_way(properties: Mapping[str, Any]) -> bool | None:
    said = [_is_true(value) for key, value in _plain(properties).items() if _ONE_WAY.fullmatch(key)]
    return any(said) if said else None


def _plain(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {re.sub(r"[\W_]", "", name).lower(): value for name, value in properties.items()}


def _is_true(value: Any) -> bool:
    """An empty value counts, since people add a property just to have it there."""
    return str(value).strip().lower() not in ("false", "0", "0.0", "no", "none", "off")
