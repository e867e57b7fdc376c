"""A mover's traits in plain words. Those that are nothing special are left out."""

from hitbench.scenes.search.check.fit import Fit
from hitbench.scenes.search.check.traits import Traits

_ALL = ("gravity", "slopes", "round bodies", "bouncing", "moving solids")
_LENGTHS = {
    "skin": "It has a skin of {}.",
    "rounding": "It moves in steps of {}.",
    "step": "It steps up {}.",
    "snap": "It snaps down {}.",
    "nudge": "It nudges the body {} round a corner.",
    "tile": "It is tried on tiles of {}.",
    "range": "It loses accuracy {} from the origin.",
}
_LEAST_SPREAD = 0.005  # of a jump's height


def told_traits(traits: Traits, fit: Fit, unit: str) -> list[str]:
    known = ", ".join(name for name in _ALL if name in traits.handles)
    lines = [f"It handles {known}."] * bool(known)
    if "box" not in traits.bodies:
        lines.append(f"Its body is a {fit.kind}.")
    for name, text in _LENGTHS.items():
        if length := getattr(traits, name):
            lines.append(text.format(f"{length:,.0f} {unit}" if length >= 1000 else f"{length:.3g} {unit}"))
    if traits.top_speeds:
        limits = ", ".join(f"{speed:.3g} {way}" for way, speed in traits.top_speeds.items())
        lines.append(f"Its top speed, in {unit} a frame, is {limits}.")
    if traits.thrown:
        lines.append(
            f"Starting inside a solid, it is put {traits.thrown:.2g} body lengths farther than the nearest exit."
        )
    if traits.frame_rate and traits.frame_rate >= _LEAST_SPREAD:
        lines.append(f"The height of a jump varies by {traits.frame_rate:.1%} from 20 to 144 fps.")
    if traits.carried == 0 and "moving solids" in traits.handles:
        lines.append("A platform does not carry it.")
    return ["Traits: " + " ".join(lines)] * bool(lines)
