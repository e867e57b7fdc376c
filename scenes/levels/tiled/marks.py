"""What the custom properties and the class of a layer, tile or object say about it."""

from .. import names
from ..marks import said_one_way, said_solid
from .library import Item
from .model import Described


def solid_mark(thing: Described) -> bool | None:
    """True or False if a property says so, else None."""
    return said_solid(thing.values) if thing.properties else None


def is_one_way(thing: Described) -> bool:
    said = said_one_way(thing.values)
    return any(names.says(names.ONE_WAY, label) for label in labels(thing)) if said is None else said


def has_solid_class(thing: Described) -> bool:
    kind = thing.class_ or thing.type
    return not names.says(names.SCENERY, kind) and (
        names.says(names.COLLISION, kind) or names.says(names.TERRAIN, kind)
    )


def labels(thing: Described) -> tuple[str, str, str]:
    """Tiled 1.9 alone saves as `class` what the versions before and after it save as `type`."""
    return thing.name, thing.class_, thing.type


def kinds(item: Item) -> list[str]:
    """The name and class of an object, and the class of its tile."""
    things = (item.object, item.tile and item.tile.tile)
    return [label for thing in things if thing for label in labels(thing) if label.strip()]
