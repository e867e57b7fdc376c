"""Makes frozen shapes without the cost of a dataclass's own `__init__`."""

from typing import Any, TypeVar

_S = TypeVar("_S")


def fill(shape: _S, **fields: Any) -> _S:
    """Set the fields of a frozen shape."""
    shape.__dict__.update(fields)
    return shape


def unchecked(kind: type[_S], **fields: Any) -> _S:
    """Make a shape from values known to be good. A simulation makes thousands a second."""
    return fill(object.__new__(kind), **fields)
