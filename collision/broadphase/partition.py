"""Rearranges part of a tree's centers, and `order` with them, so that the low ones on an axis come first."""

from ..kernel import kernel
from .pairs import Floats, Ints

_PATIENCE = 8  # finding a median takes about 3.4 passes over the boxes, unless their order is against it
_PRIME = 2**31 - 1


@kernel
def partition(centers: Floats, order: Ints, left: int, right: int, axis: int, pivot: float) -> tuple[int, int]:
    """Hoare's partition. Returns where the high side begins and where the low side ends.

    Centers equal to the pivot go to both sides alike, so that a heap of duplicates still splits evenly.
    """
    while left <= right:
        while centers[left, axis] < pivot:
            left += 1
        while centers[right, axis] > pivot:
            right -= 1
        if left <= right:
            order[left], order[right] = order[right], order[left]
            for k in range(3):
                centers[left, k], centers[right, k] = centers[right, k], centers[left, k]
            left, right = left + 1, right - 1
    return left, right


@kernel
def quickselect(centers: Floats, order: Ints, first: int, last: int, axis: int) -> int:
    """Put the median in its place, and return that. Only its side is partitioned again, so this takes linear time."""
    median, left, right = (first + last) // 2, first, last - 1
    work = 0
    while left < right:
        # Points in order around a circle put the worst pivot in the middle every time. Then take one from anywhere.
        pivot = median if work < _PATIENCE * (last - first) else left + work * work % _PRIME % (right - left + 1)
        work += right - left
        high_begins, low_ends = partition(centers, order, left, right, axis, centers[pivot, axis])
        if low_ends < median:
            left = high_begins
        if median < high_begins:
            right = low_ends
    return median
