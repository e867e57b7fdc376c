"""The real `hitbench` command, which also appends each step's numbers to live.jsonl for a test to watch."""

import json
from pathlib import Path

from hitbench.scenes.playback.session import Session
from hitbench.viewer.cli import main


def logged_step(session, step=Session.step):
    entry = step(session)
    moment, fault = entry.moment, entry.fault
    line = {"number": moment.number, "speed": moment.settings.speed, "position": moment.frame.position}
    print(json.dumps(line | {"fault": fault and fault.kind, "size": fault and fault.size}), file=LOG, flush=True)
    return entry


if __name__ == "__main__":
    with Path("live.jsonl").open("w") as LOG:
        Session.step = logged_step
        main()
