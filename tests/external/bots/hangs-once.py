"""Hangs at the lowest priority the first time that it meets each game, and plays when the game is begun again."""

import os
import sys
from pathlib import Path

for line in sys.stdin:
    word, *pairs = line.split()
    keys = dict(pair.split("=") for pair in pairs)
    if word == "hello":
        print("ready", flush=True)
    elif word == "start":
        seen = Path("seen-" + keys["seed"])
        hangs = not seen.exists()
        seen.touch()
    elif word == "turn":
        if hangs:
            os.nice(19)
            while True:
                pass
        print("move", keys["legal"].split(",")[0], flush=True)
