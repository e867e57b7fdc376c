"""What the custom properties and the class of a layer, tile or object say about it."""

import re
from typing import Any

from .. import names
from .model import Described

_SOLID = re.compile(r"(is|has|ge)?(solid|collides?|collid[ae]ble|collision|collider|block(s|ed|ing)|wall|obstacle)")
_NOT_SOLID = re.compile(r"(is)?(sensor|trigger|passable|nocollision|nonsolid)")
_ONE_WAY = re.compile(r"(is)?(oneway|jumpthr(ough|u)|passthr(ough|u)|semisolid|floating)(platform|collision)?")


def solid_mark(thing: Described) -> bool | None:
    """True or False if a property says so, else None."""
    values = _plain_values(thing)
    if any(_is_true(value) for key, value in values.items() if _NOT_SOLID.fullmatch(key)):
        return False
    if said := [_is_true(value) for key, value in values.items() if _SOLID.fullmatch(key)]:
        return any(said)
    return str(values["bodytype"]).lower() != "dynamic" if "bodytype" in values else None


def is_one_way(thing: Described) -> bool:
    said = [_is_true(value) for key, value in _plain_values(thing).items() if _ONE_WAY.fullmatch(key)]
    return any(said) if said else any(names.says(names.ONE_WAY, label) for label in labels(thing))


def has_solid_class(thing: Described) -> bool:
    kind = thing.class_ or thing.type
    return not names.says(names.SCENERY, kind) and (
        names.says(names.COLLISION, kind) or names.says(names.TERRAIN, kind)
    )


def labels(thing: Described) -> tuple[str, str, str]:
    """Tiled 1.9 alone saves as `class` what the versions before and after it save as `type`."""
    return thing.name, thing.class_, thing.type


def _plain_values(thing: Described) -> dict[str, Any]:
    return {re.sub(r"[\W_]", "", name).lower(): value for name, value in thing.values.items()}


def _is_true(value: Any) -> bool:
    """An empty value counts, since people add a property just to have it there."""
    return str(value).strip().lower() not in ("false", "0", "0.0", "no", "none", "off")
