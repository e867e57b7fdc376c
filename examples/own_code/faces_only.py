"""A test of two turned boxes that tries the 6 face axes and forgets the 9 edge axes.

hitbench check faces_only.py:hit --query obb-obb
"""


def hit(a, b):
    def reach(box, axis):
        return sum(half * abs(own.dot(axis)) for half, own in zip(box.half, box.axes, strict=True))

    between = b.center - a.center
    return all(abs(between.dot(axis)) <= reach(a, axis) + reach(b, axis) for axis in (*a.axes, *b.axes))
