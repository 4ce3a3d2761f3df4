#!/usr/bin/env python3
"""Starts the engine and plays Connect Four between two random bots. Usage: client.py [ENGINE]"""

import random
import subprocess
import sys

program = sys.argv[1] if len(sys.argv) > 1 else "inarow"
engine = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(command: str) -> str:
    assert engine.stdin and engine.stdout
    print(command, file=engine.stdin, flush=True)
    text = ""
    for line in engine.stdout:
        if line == "ok\n":
            return text.rstrip("\n")
        if line.startswith("error "):
            sys.exit(f"{command}: {text}")
        text += line
    sys.exit("the engine ended early")


ask("format framed")
ask("new connect4")
while ask("status") == "IN_PROGRESS":
    ask("move " + random.choice(ask("legal").split()))
print(ask("show"))
print(ask("status"))
ask("quit")
sys.exit(engine.wait())
