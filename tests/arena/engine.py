"""A program that lays its lowest cards, or else has the fault that its arguments name."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

folder, fault = Path(sys.argv[1]), "".join(sys.argv[2:])
(folder / str(os.getpid())).touch()
if fault == "hangs":
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    (folder / str(child.pid)).touch()
for line in sys.stdin:
    question = json.loads(line)
    answer = {"name": "Lowest", "unknown": 1} if question["ask"] == "hello" else {}
    if view := question.get("view"):
        assert [event["type"] for event in view["events"]].count("dealt") == 1
        cards = sorted(view["legal"])
        answer = {"cards": cards[: 4 // view["rules"]["players"]], "card": cards[0]}
        if fault == "hangs":
            time.sleep(60)
        elif fault == "dies":
            sys.exit(3)
        elif fault == "babbles":
            print("thinking...")
        elif fault == "floods":
            print("x" * 2_000_000)
        elif fault == "cheats":
            answer["card"] = view["starter"]
        elif fault == "shrugs":
            answer = {}
    print(json.dumps(answer), flush=True)
if fault == "lingers":
    time.sleep(60)
