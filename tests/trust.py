"""Measures the referee: python tests/trust.py --seed 1000

Sound movers make seeded moves and walks, on which every fault is a false alarm. Then bugs are planted in them.
"""

import argparse
import multiprocessing
import sys
from collections import Counter

from support import trust, trust_courses
from support.controllers import CONTROLLERS
from support.game_methods import BUGS, SOUND


def sound(job):
    name, seeds = job
    return (trust if name in SOUND else trust_courses).false_alarms(name, seeds)


def alarms_of_check(name):
    return [f"{name}, check: {kind}" for kind in trust_courses.checked(name).findings]


def planted(name, bug, seed):
    if name in SOUND:
        return sorted(trust.catches(name, bug, range(seed, seed + 60)))
    return sorted(trust_courses.checked(name, bug).findings)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", "--moves", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the first scene's")
    parser.add_argument("--no-bugs", action="store_true", help="leave out what does not depend on the seed")
    options = parser.parse_args()

    share, first = options.frames // (len(SOUND) + len(CONTROLLERS)), options.seed
    lengths = dict.fromkeys(SOUND, trust.MOVES_A_SCENE) | dict.fromkeys(CONTROLLERS, trust_courses.FRAMES_A_WALK)
    jobs = [(name, range(first, first + share * 21 // 20 // length + 1)) for name, length in lengths.items()]
    bugs = [(name, bug) for name in BUGS for bug in BUGS[name]]
    bugs += [(name, bug) for name, controller in CONTROLLERS.items() for bug in controller.bugs]
    with multiprocessing.Pool() as pool:
        runs = pool.map(sound, jobs[::-1], 1)
        alarms = [alarm for _, found in runs for alarm in found]
        print(*alarms, sep="\n")
        print(f"{len(alarms)} false alarms in {sum(count for count, _ in runs):,} frames of {len(jobs)} sound movers")
        if options.no_bugs:
            sys.exit(bool(alarms))
        checks = [alarm for found in pool.map(alarms_of_check, CONTROLLERS, 1) for alarm in found]
        caught = pool.starmap(planted, [(*each, first) for each in bugs], 1)

    print(*checks, f"{len(checks)} false alarms in `check` of {len(CONTROLLERS)} sound controllers", sep="\n")
    totals = Counter()
    for (name, bug), kinds in zip(bugs, caught, strict=True):
        print(f"{name}, {bug}: {', '.join(kinds) or 'MISSED'}")
        totals["caught"] += bool(kinds)
        totals["misnamed"] += bool(kinds) and name in CONTROLLERS and not CONTROLLERS[name].bugs[bug] & set(kinds)
    print(f"{totals['caught']} of {len(bugs)} planted bugs caught, {totals['misnamed']} by no kind listed for it")
    sys.exit(bool(alarms or checks))
