"""The worker's loop. Its first line says what it loaded; after that it answers each line with one."""

import faulthandler
import gc
import json
import os
import sys
from functools import partial
from typing import Any, TextIO

from ...model.errors import InputError
from ..spec import Spec
from .alarm import Overdue, time_limit, users_traceback
from .calling import Caller
from .loading import load, own_files


def main() -> None:
    job = json.loads(sys.argv[1])
    questions, answers = _take_the_pipes()
    faulthandler.enable()

    def say(message: dict[str, Any]) -> None:
        print(json.dumps(message), file=answers, flush=True)

    try:
        os.chdir(job["folder"])
        target = load(Spec.parse(job["spec"]), job["seconds"])
        files, has_pygame = partial(own_files, target), "pygame" in sys.modules
        caller = Caller(target.name, target.made, files, job["form"], job["rect"], job["query"], has_pygame)
    except InputError as error:
        say({"error": str(error)})
        return
    say({"form": caller.form, "rect": caller.rect, "files": files()})
    gc.freeze()  # a collection of everything that was imported could take long enough to look like a hang
    for line in questions:
        say(_answer(caller, json.loads(line)))


def _answer(caller: Caller, question: dict[str, Any]) -> dict[str, Any]:
    try:
        with time_limit(*question["limits"]):
            return caller.answer(question)
    except Overdue as error:
        return {"fault": "hang", "detail": users_traceback(error)}
    except InputError as error:
        return {"fault": "crash", "detail": str(error)}
    except BaseException as error:  # sys.exit too
        return {"fault": "crash", "detail": users_traceback(error)}


def _take_the_pipes() -> tuple[TextIO, TextIO]:
    """From here on, the user's prints go to standard error and their input is empty, even in C."""
    pipes = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    return pipes


if __name__ == "__main__":
    main()
    os._exit(0)  # without waiting for any threads of theirs
