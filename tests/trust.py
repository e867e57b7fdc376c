"""Measures the referee: python tests/trust.py --moves 100000"""

import argparse
import itertools
import multiprocessing
import sys

from support.game_methods import BUGS, SOUND
from support.trust import MOVES_A_SCENE, catches, false_alarms

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the first scene's")
    options = parser.parse_args()

    scenes = -(-options.moves // (MOVES_A_SCENE * len(SOUND))) + 10  # a few end early, in a crush
    planted = [(name, bug) for name, bugs in BUGS.items() for bug in bugs]
    with multiprocessing.Pool() as pool:
        sound = pool.starmap(false_alarms, [(name, range(options.seed, options.seed + scenes)) for name in SOUND], 1)
        caught = pool.starmap(catches, [(*each, range(options.seed, options.seed + 60)) for each in planted], 1)

    alarms = list(itertools.chain.from_iterable(found for _, found in sound))
    print(*alarms, sep="\n")
    for (name, bug), kinds in zip(planted, caught, strict=True):
        print(f"{name}, {bug}: {', '.join(f'{kind} {count}' for kind, count in kinds.most_common()) or 'MISSED'}")
    print(f"{len(alarms)} false alarms in {sum(count for count, _ in sound):,} moves of {len(SOUND)} sound methods")
    print(f"{sum(map(bool, caught))} of {len(planted)} planted bugs caught")
    sys.exit(bool(alarms) or not all(caught))
