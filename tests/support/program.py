"""A program in protocol 2 that flies through everything, logs what it is told, and misbehaves on request.

Its state shows in z, which is a millionth of the frames since its start.
"""

import json
import sys
import time
from pathlib import Path

hello, trick = json.loads(sys.argv[1]), sys.argv[2]
for line in sys.stdin:
    asked, said = json.loads(line), {}
    with Path("told.jsonl").open("a") as log:
        log.write(line)
    if "hello" in asked:
        time.sleep(trick == "starts slowly")
        said = {"protocol": 2, "name": "flier", "bodies": ["box", "capsule"], "solids": ["box", "mesh", "moving"]}
        said |= hello
    elif "body" in asked:
        (x, y, z), frames = asked["body"]["position"], 0
        said = {"unsupported": "too dark"} if trick == "refuses" else {}
    else:
        frames += 1
        x, y = x + asked["velocity"][0] * asked["dt"], y + asked["velocity"][1] * asked["dt"]
        said = {"position": [x, y, z + frames * 1e-6], "contacts": [{"point": [x, y, z], "normal": [0, 2, 0]}]}
        if trick == "repeats itself":
            print(json.dumps({"id": asked["id"] - 1, "position": [99, 99, 99]}), "thinking", sep="\n")
        elif trick == "logs the question":
            print(line, end="")
        elif trick == "never repeats":
            x += time.time() % 1e-6
            said["position"][0] = x
        elif trick == "forgets the id":
            asked["id"] = None
        elif frames == 3 and trick and not Path("done").exists():
            Path("done").touch()
            print("my last words", file=sys.stderr, flush=True)
            time.sleep(1 if trick == "is late" else 0.05)
            if trick == "dies":
                sys.exit(3)
            if trick == "answers NaN":
                said["position"][0] = float("nan")
            if trick == "babbles":
                print(f'{{"id": {asked["id"]}, oops', flush=True)
    print(json.dumps({"id": asked["id"], **said}), flush=True)
