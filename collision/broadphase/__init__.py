"""Which of many things are near each other? Finds the few pairs worth an exact test without trying them all.

Every method works on the same input: the low and high corners of N boxes, and a reach. Two boxes are a pair when
they are within reach of each other. A point is a box of no size, so points and boxes need only one copy of each.
"""

__all__: list[str] = []
