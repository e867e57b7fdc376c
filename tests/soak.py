"""The long soak: python tests/soak.py --frames 1000000"""

import argparse
import itertools
import multiprocessing
import sys
import time
from collections import Counter

from support.soak import soak_scene

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="the first scene's")
    parser.add_argument("--jobs", type=int, default=multiprocessing.cpu_count())
    options = parser.parse_args()

    total, failures, began = Counter(), 0, time.monotonic()
    seeds = itertools.count(options.seed)
    with multiprocessing.Pool(options.jobs) as pool:
        while total["frames"] < options.frames:
            for counts, faults in pool.map_async(soak_scene, list(itertools.islice(seeds, 100))).get(timeout=600):
                total.update(counts, scenes=1)
                failures += len(faults)
                for fault in faults:
                    print(fault, flush=True)
            print(f"{total['frames']:,} frames", end="\r", file=sys.stderr)
    print(f"{failures} faults in {dict(total)}, {time.monotonic() - began:.0f} s")
    sys.exit(failures > 0)
