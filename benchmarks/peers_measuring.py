"""Time and memory of a call, measured so that a busy machine disturbs them little."""

import ctypes
import gc
import math
import os
import re
import time
from pathlib import Path

_SHORTEST_TIMING = 0.01  # seconds; a quicker call is repeated


def keep_to_one_core():
    """Call this before importing a peer: Embree and ipctk start a thread for each core that they may use."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def best_seconds(calls, rounds):
    """The least CPU time of each call. They take turns, so that a slow spell falls on all alike."""
    best, repeats = [math.inf] * len(calls), [1] * len(calls)
    for _ in range(rounds):
        for number, call in enumerate(calls):
            began = time.process_time()
            for _ in range(repeats[number]):
                call()
            best[number] = min(best[number], (time.process_time() - began) / repeats[number])
            repeats[number] = math.ceil(_SHORTEST_TIMING / max(best[number], 1e-5))
    return best


def peak_megabytes(call):
    """How far resident memory rises during a call, its answer included. NaN except on Linux with glibc."""
    gc.collect()
    try:
        ctypes.CDLL("libc.so.6").malloc_trim(0)  # or the call could reuse freed pages unseen
        Path("/proc/self/clear_refs").write_text("5")  # resets this process's high-water mark
    except OSError:
        return math.nan
    before = _high_water_mark()
    answer = call()
    after = _high_water_mark()
    del answer
    return (after - before) / 1e6


def _high_water_mark():
    return 1024 * int(re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())[1])
