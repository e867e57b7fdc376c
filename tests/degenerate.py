"""Judges hulls on pairs that are hard for GJK and EPA: python tests/degenerate.py --pairs 100000"""

import argparse
import multiprocessing
import sys
import time
from collections import Counter

from support.degenerate import judge_pair

BATCH = 500

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the first pair's")
    parser.add_argument("--jobs", type=int, default=multiprocessing.cpu_count())
    options = parser.parse_args()

    total, failures, first, began = Counter(), 0, options.seed, time.monotonic()
    with multiprocessing.Pool(options.jobs) as pool:
        while total["pairs"] < options.pairs:
            # An endless loop would end the run here, with an error.
            for counts, wrong in pool.map_async(judge_pair, range(first, first + BATCH)).get(timeout=300):
                total.update(counts)
                failures += len(wrong)
                for answer in wrong:
                    print(answer, flush=True)
            first += BATCH
            print(f"{total['pairs']:,} pairs", end="\r", file=sys.stderr)
    print(f"{failures} wrong answers in {dict(total)}, {time.monotonic() - began:.0f} s")
    sys.exit(failures > 0)
