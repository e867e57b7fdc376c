"""Draws two shapes beside their Minkowski difference, and in it the simplex of GJK and the polytope of EPA."""

import itertools
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from hitbench.collision import Aabb, Hull, Segment, Shape, Sphere, Triangle, Vec3
from hitbench.collision.overlap.epa import Ending as EpaEnding
from hitbench.collision.overlap.epa import epa
from hitbench.collision.overlap.gjk import Ending, gjk
from hitbench.collision.overlap.minkowski import Difference, Vertex
from hitbench.collision.vec import AXES, ZERO

from ..model.drawing import Drawing
from ..palette import ACCENT, BODY, GOOD, MUTED, OTHER, TEXT, WANTED, Color, faded

_SIMPLEXES = ("", "a point", "a segment", "a triangle", "a tetrahedron")


class _Counted(Difference):
    asked = 0

    def support(self, direction: Vec3) -> Vertex:
        self.asked += 1
        return super().support(direction)


@dataclass(frozen=True)
class Plot:
    a: Shape
    b: Shape
    origin: Vec3
    """Where the difference's origin is drawn."""

    @cached_property
    def difference(self) -> Shape:
        """Built whole only to be drawn. The algorithms see a few of its corners."""
        (mine, my_anchor), (theirs, their_anchor) = _corners(self.a), _corners(self.b)
        return _difference_of(mine, theirs).moved(self.origin + my_anchor - their_anchor)

    @property
    def margin(self) -> float:
        return self.a.margin + self.b.margin

    @property
    def bounds(self) -> Aabb:
        return self.difference.bounds.joined(Sphere(self.origin, self.margin).bounds)

    def draw_shapes(self, drawing: Drawing) -> None:
        for name, shape, color in (("A", self.a, BODY), ("B", self.b, OTHER)):
            drawing.shape(shape, faded(color, 0.6))
            drawing.bodies.append(shape)
            drawing.label(shape.center, name, color, side=(0, 0))
        drawing.shape(self.difference, faded(ACCENT, 0.1))
        drawing.outline(self.difference, faded(ACCENT, 0.4), 1.0)
        drawing.label(self.difference.support(AXES[1]), "A − B", ACCENT)
        if self.margin:  # a radius is not part of the difference: the origin need only come this near
            drawing.outline(Sphere(self.origin, self.margin), TEXT, 1.2, dashed=True)
        drawing.dot(self.origin, TEXT, 10)
        drawing.label(self.origin, "origin", TEXT, side=(-1, -1))

    def draw_result(self, drawing: Drawing) -> None:
        difference = _Counted(self.a.core, self.b.core)
        ending, closest, simplex = gjk(difference)
        self._draw_simplex(drawing, [vertex.point for vertex in simplex], WANTED)
        drawing.heading("The difference")
        drawing.row("corners", str(len(_corners(self.difference)[0])), ACCENT)
        drawing.heading("GJK")
        drawing.row("corners asked for", str(difference.asked))
        drawing.row("last simplex", _SIMPLEXES[len(simplex)], WANTED)
        drawing.row("ending", ending.name.lower())
        drawing.heading("EPA")
        if ending is not Ending.ENCLOSED:
            drawing.measure(self.origin, self.origin + closest, WANTED)
            drawing.row("not needed", "", MUTED)
            return
        difference.asked = 0
        penetration = next(epa(difference, simplex))
        drawing.arrow(self.origin, self.origin + penetration.outward * penetration.depth, GOOD)
        drawing.row("corners asked for", str(difference.asked))
        drawing.row("ending", penetration.ending.name.lower())

    def draw_step(self, drawing: Drawing, variables: Mapping[str, Any]) -> None:
        """One line of GJK or of EPA, from the variables that it has so far."""
        self.draw_shapes(drawing)
        simplex = [vertex.point for vertex in variables.get("simplex", ())]
        if polytope := variables.get("polytope"):
            start, direction = self._draw_polytope(drawing, polytope, variables.get("face"))
        else:
            self._draw_simplex(drawing, simplex, WANTED)
            start, direction = variables.get("closest"), variables.get("direction")
            drawing.verdict = f"The simplex is {_SIMPLEXES[len(simplex)] or 'empty'}.", WANTED
            if start == ZERO:
                drawing.verdict = "The simplex holds the origin, so the shapes meet.", GOOD
            elif start:
                drawing.line(self.origin, self.origin + start, TEXT, 1.5, dashed=True)
                drawing.dot(self.origin + start, GOOD, 9)
                drawing.label(self.origin + start, "closest", GOOD, (1, 0))
        # A vertex that the simplex or the polytope has taken in is the last round's.
        vertex, known = variables.get("vertex"), getattr(polytope, "corners", simplex)
        is_over = "return" in variables or "yield" in variables
        if vertex and (vertex.point not in known or is_over):
            self._draw_vertex(drawing, vertex, start, direction)
        if "at_least" in variables:
            what = "depth" if polytope else "distance"
            least, most = max(0.0, variables["at_least"]), variables["at_most"]
            told = f"{most:.4g}" if f"{least:.4g}" == f"{most:.4g}" else f"between {least:.4g} and {most:.4g}"
            ending = EpaEnding.SURFACE if polytope else Ending.CONVERGED
            why = f" It ends because {ending.value}." * is_over
            if polytope or start != ZERO:
                drawing.verdict = f"The {what}{' of the cores' * bool(self.margin)} is {told}.{why}", TEXT

    def _draw_simplex(self, drawing: Drawing, points: Sequence[Vec3], color: Color) -> None:
        placed = [self.origin + point for point in points]
        for corners in itertools.combinations(placed, 3):
            drawing.shape(Triangle(*corners), faded(color, 0.16))
        for start, end in itertools.combinations(placed, 2):
            drawing.line(start, end, color, 2.2)
        for point in placed:
            drawing.dot(point, color, 8)

    def _draw_polytope(self, drawing: Drawing, polytope: Any, face: Any) -> tuple[Vec3 | None, Vec3 | None]:
        """Gives the nearest face's closest point and normal."""
        if type(polytope.corners) is tuple:  # past some size, a listing only names it
            hull = _hull_of([self.origin + corner for corner in polytope.corners])
            drawing.shape(hull, faded(WANTED, 0.12))
            drawing.outline(hull, WANTED, 1.6, on_top=True)
        drawing.verdict = "The polytope holds the origin, and grows toward the surface.", WANTED
        if not face:
            return None, None
        self._draw_simplex(drawing, face.corners, GOOD)
        drawing.label(self.origin + sum(face.corners, ZERO) / len(face.corners), "face", GOOD, (0, 0))
        drawing.line(self.origin, self.origin + face.normal * face.distance, TEXT, 1.5, dashed=True)
        return face.normal * face.distance, face.normal

    def _draw_vertex(self, drawing: Drawing, vertex: Any, start: Vec3 | None, direction: Vec3 | None) -> None:
        """With the two points that it is the difference of."""
        on_a = self.a.core.bounds.center + vertex.on_a
        for point, text, color in (
            (self.origin + vertex.point, "vertex = a − b", TEXT),
            (on_a, "a", BODY),
            (on_a - vertex.point, "b", OTHER),
        ):
            drawing.dot(point, color, 11)
            drawing.label(point, text, color, (1, -1))
        if start is not None and direction:
            length = self.bounds.half.largest() / 3
            drawing.arrow(self.origin + start, self.origin + start + direction * length, TEXT)


def is_upright(shape: Shape) -> bool:
    """Whether it is a polygon drawn out along z, which is best seen end on."""
    return isinstance(shape, Hull) and all(abs(normal.z) in (0, 1) for normal in shape.face_normals)


def _corners(shape: Shape) -> tuple[tuple[Vec3, ...], Vec3]:
    """With the point that they are measured from. A hull's stay the same as it moves."""
    edges, anchor = (shape.mesh.creases, shape.anchor) if isinstance(shape, Hull) else (shape.core.edges(), ZERO)
    return tuple(dict.fromkeys(end for edge in edges for end in edge)), anchor


@lru_cache(maxsize=4)
def _difference_of(mine: tuple[Vec3, ...], theirs: tuple[Vec3, ...]) -> Shape:
    return _hull_of([p - q for p in mine for q in theirs])


def _hull_of(points: list[Vec3]) -> Shape:
    with suppress(ValueError):
        return Hull(points)
    return Segment(min(points), max(points))
