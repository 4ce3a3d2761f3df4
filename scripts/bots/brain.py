#!/usr/bin/env python3
"""A Gomocup engine that plays the cell with the longest lines. Try it: inarow check gomoku gomocup:brain.py"""

import sys

OWN, OTHER = 1, 2
Cell = tuple[int, int]
stones: dict[Cell, int] = {}


def length(cell: Cell, step: Cell, owner: int) -> int:
    """How many stones of `owner` follow `cell` in one direction."""
    after = (cell[0] + step[0], cell[1] + step[1])
    return 1 + length(after, step, owner) if stones.get(after) == owner else 0


def score(cell: Cell, size: int) -> float:
    total = -(abs(cell[0] - size // 2) + abs(cell[1] - size // 2)) / 100
    for owner, weight in ((OWN, 2), (OTHER, 1)):
        for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)):
            total += weight * 10 ** min(4, length(cell, (x, y), owner) + length(cell, (-x, -y), owner))
    return total


def main() -> None:
    size = 0
    for line in sys.stdin:
        word, _, rest = line.strip().upper().partition(" ")
        if word == "START":
            size = int(rest)
            stones.clear()
            print("OK", flush=True)
        elif word == "TURN":
            x, y = map(int, rest.split(","))
            stones[x, y] = OTHER
        elif word == "BOARD":
            stones.clear()
        elif word.count(",") == 2:
            x, y, owner = map(int, word.split(","))
            stones[x, y] = owner
        elif word == "END":
            break
        elif word not in ("BEGIN", "DONE", "INFO", ""):
            print("UNKNOWN", flush=True)
        if word in ("BEGIN", "TURN", "DONE"):
            free = [(x, y) for x in range(size) for y in range(size) if (x, y) not in stones]
            x, y = max(free, key=lambda cell: score(cell, size))
            stones[x, y] = OWN
            print(f"{x},{y}", flush=True)


if __name__ == "__main__":
    main()
