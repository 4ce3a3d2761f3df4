#!/usr/bin/env python3
"""A bot that plays at random. Try it: inarow check connect4 scripts/bots/starter.py"""

import random
import sys

for line in sys.stdin:
    word, *pairs = line.split()
    keys = dict(pair.split("=", 1) for pair in pairs)
    if word == "hello":
        print("ready", flush=True)
    elif word == "start":
        random.seed(int(keys["seed"]))
    elif word == "turn":
        print("move", random.choice(keys["legal"].split(",")), flush=True)
