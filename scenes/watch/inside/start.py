"""Run by its path. It loads this folder under a name that no module of a game has."""

import importlib
import importlib.util
import json
import sys
from pathlib import Path

if __name__ == "__main__":
    spec = importlib.util.spec_from_file_location("_hitbench_inside", Path(__file__).with_name("__init__.py"))
    assert spec
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != Path(__file__).resolve().parent]
    try:
        importlib.import_module("pygame")
    except ImportError as error:
        print(
            json.dumps({"frames": [], "sites": [], "partners": [], "end": {"kind": "no pygame", "detail": str(error)}})
        )
    else:
        importlib.import_module(f"{spec.name}.session").Session(**json.loads(sys.argv[1])).run()
