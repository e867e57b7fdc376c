"""What the shapes have in common."""

from typing import Any, Self, TypeVar

from ..vec import Vec3

Edge = tuple[Vec3, Vec3]

_S = TypeVar("_S")


class FlatSided:
    """A polytope is its own core, with no margin around it."""

    margin = 0.0

    @property
    def core(self) -> Self:
        return self

    def shrunk(self, by: float) -> Self:
        """With its surface moved inward, as far as there is room. A shape with no thickness has none."""
        return self


def project(points: tuple[Vec3, ...], axis: Vec3, origin: Vec3) -> tuple[float, float]:
    """The interval that some points cover on an axis."""
    (ox, oy, oz), (ax, ay, az) = origin, axis
    along = [(x - ox) * ax + (y - oy) * ay + (z - oz) * az for x, y, z in points]  # (point - origin).dot(axis)
    return min(along), max(along)


def fill(shape: _S, **fields: Any) -> _S:
    """Set the fields of a frozen shape."""
    shape.__dict__.update(fields)
    return shape


def unchecked(kind: type[_S], **fields: Any) -> _S:
    """Make a shape from values known to be good. A simulation makes thousands a second."""
    shape = object.__new__(kind)
    shape.__dict__.update(fields)
    return shape


def altered(record: _S, **fields: Any) -> _S:
    """As `dataclasses.replace`, in a fifth of the time. What the record has cached is kept, so it must stay true."""
    other = object.__new__(type(record))
    other.__dict__.update(record.__dict__, **fields)
    return other
