"""Writes each wrong answer as a file that opens in the preset that shows it."""

from pathlib import Path

from hitbench.collision import Segment
from hitbench.collision.limits import LARGEST_COORDINATE

from ...formats.files import write_whole
from ...movers.query_forms import WHOLE_SHAPES
from ...presets._pair import named_text, pair_text
from .asking import Wrong
from .cases import Boxes, Points, Ray, shape_of


def write_cases(out: Path, query: str, wrong: list[Wrong]) -> list[Path]:
    paths = [out / query / f"{each.kind}-{number}.toml" for number, each in enumerate(wrong, 1)]
    for path, each in zip(paths, wrong, strict=True):
        lines = [f'{name} = "{text}"\n' for name, text in _settings(query, each).items() if text]
        write_whole(path, f"# {each.kind}: {each.family}\nformat = 1\n{''.join(lines)}".encode())
    return paths


def _settings(query: str, wrong: Wrong) -> dict[str, str]:
    numbers = wrong.verdict.answer
    answer = " ".join(map(repr, numbers)) if all(abs(number) <= LARGEST_COORDINATE for number in numbers) else ""
    match wrong.case:
        case [Points(points, radius)]:
            listed = " ".join(repr(number) for point in ((radius,), *points) for number in point)
            return {"preset": "spatial-split", "members": listed, "answer": answer}
        case [Boxes(mins, maxs)]:
            listed = " ".join(repr(number) for low, high in zip(mins, maxs, strict=True) for number in (*low, *high))
            return {"preset": "sweep-and-prune", "members": listed, "answer": answer}
        case [Ray(origin, direction), box]:
            return {"preset": "ray-cast", "pair": pair_text(Segment(origin, direction), box), "answer": answer}
    if query == "segment-triangle" or (query in WHOLE_SHAPES and wrong.kind != "wrong-contact"):
        return {"preset": query, "pair": pair_text(*wrong.case)}
    return {"preset": "gjk", "pair": named_text(*map(shape_of, wrong.case)), "answer": answer}
