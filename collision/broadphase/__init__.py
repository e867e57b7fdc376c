"""Which of many things are near each other? Finds the few pairs worth an exact test without trying them all.

Every method works on the same input: the low and high corners of N boxes, and a reach. Two boxes are a pair when
they are within reach of each other. A point is a box of no size, so one copy of each serves both. Only the grid
has a second form for points, which are all of one size.
"""
