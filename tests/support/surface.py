"""What programs and scripts can rely on: public names, their arguments, flags, and how stored files play."""

import importlib
import inspect
import pkgutil
import re

from support.cli import answer, hitbench

PUBLIC_MODULES = ("collision.batch", "scenes.palette", "scenes.usercode.testing")  # besides every package


def public_names():
    """From "module:Name" and "module:Name.member" to its arguments, or to None where it cannot be called."""
    found = {}
    for module in sorted({*packages(), *(f"hitbench.{name}" for name in PUBLIC_MODULES)}):
        for name in getattr(importlib.import_module(module), "__all__", ()):
            for each in (name, *(f"{name}.{member}" for member in members(look_up(f"{module}:{name}")))):
                found[f"{module}:{each}"] = arguments(look_up(f"{module}:{each}"))
    return found


def packages():
    for top in ("hitbench.collision", "hitbench.scenes"):
        below = pkgutil.walk_packages(importlib.import_module(top).__path__, f"{top}.")
        yield from (top, *(module.name for module in below if module.ispkg))


def look_up(name):
    """Raises if it is gone. A field that only instances have comes back as None."""
    module, _, path = name.partition(":")
    owner, _, member = path.partition(".")
    thing = getattr(importlib.import_module(module), owner)
    if member and not hasattr(thing, member) and member in members(thing):
        return None
    return getattr(thing, member) if member else thing


def members(thing):
    bases = [base for base in getattr(thing, "__mro__", ()) if is_ours(base)]
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith("hitbench.")


def arguments(thing):
    """As in a `def`, without the types and with the defaults blanked: "(a, b=0, *, c=0)"."""
    if not (callable(thing) and is_ours(thing)) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return None
    blanked = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(thing).parameters.values()
    ]
    return str(inspect.Signature(blanked))


def accepts_every_call(new, old):
    """Whether the shortest call, the longest, and the one by keywords all mean to `new` what they meant to `old`."""
    new, old = (inspect.signature(eval(f"lambda {text[1:-1]}: None")) for text in (new, old))
    kinds = inspect.Parameter
    named = [each for each in old.parameters.values() if each.kind not in (kinds.VAR_POSITIONAL, kinds.VAR_KEYWORD)]
    stars = [{each.kind for each in signature.parameters.values()} for signature in (old, new)]
    if (stars[0] - stars[1]) & {kinds.VAR_POSITIONAL, kinds.VAR_KEYWORD}:
        return False
    for given in (named, [each for each in named if each.default is each.empty]):
        for by_place in ((kinds.POSITIONAL_ONLY, kinds.POSITIONAL_OR_KEYWORD), (kinds.POSITIONAL_ONLY,)):
            places = [each.name for each in given if each.kind in by_place]
            try:
                bound = new.bind(*places, **{each.name: each.name for each in given if each.name not in places})
            except TypeError:
                return False
            if any(bound.arguments.get(name) != name for name in places):
                return False
    return True


def help_of(command):
    return hitbench(*command.split(), "--help").stdout


def flags(command):
    spellings = re.findall(r"^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)", help_of(command), re.MULTILINE)
    return sorted(re.findall(r"-[\w-]+", " ".join(spellings)))


def commands(group=""):
    listed = re.findall(r"^  (\S+)", help_of(group).partition("\nCommands:")[2], re.MULTILINE)
    return [each for name in listed for each in commands(f"{group} {name}".strip())] or [group]


def ending(run):
    found = answer("run", *run.split())
    return {"frames": len(found["frames"]), "position": found["frames"][-1]["position"], "faults": found["faults"]}


def judged(trace):
    return [[fault["line"], fault["kind"]] for fault in answer("judge", trace, status=1)["faults"]]
