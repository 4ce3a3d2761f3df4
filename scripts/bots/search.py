#!/usr/bin/env python3
"""A bot to improve: alpha-beta search, ever deeper, for both games and any board.

Its first argument is the deepest search, in moves (default 6). Its second is a weight of the
evaluation: an open line with N pieces is worth N to this power (default 3). Things to try: a table of
the positions seen, searching the last depth's best replies first, and knowing odd and even threats.

    inarow grade connect4 scripts/bots/search.py
    inarow match connect4 new=./better.py old=scripts/bots/search.py --sprt 0,30
"""

import random
import sys
import time

WIN = 10**9
DEEPEST = int(sys.argv[1]) if len(sys.argv) > 1 else 6
POWER = float(sys.argv[2]) if len(sys.argv) > 2 else 3


class Position:
    """Cells are numbered in reading order, and the sides are 0 and 1."""

    def __init__(self, keys: dict[str, str]) -> None:
        self.columns, self.rows, self.connect = (int(keys[key]) for key in ("columns", "rows", "connect"))
        self.gravity = keys["game"] == "connect4"
        self.worth = [round(count**POWER) if count else 0 for count in range(self.connect + 1)]
        self.nodes = 0
        self.free = [True] * (self.columns * self.rows)
        self.lines_through: list[list[int]] = [[] for _ in self.free]
        lines = self.all_lines()
        for number, cells in enumerate(lines):
            for cell in cells:
                self.lines_through[cell].append(number)
        self.counts = [[0] * len(lines), [0] * len(lines)]
        self.order = sorted(range(len(self.free)), key=lambda cell: (-len(self.lines_through[cell]), random.random()))
        for cell, symbol in enumerate(keys["board"].replace("/", "")):
            if symbol != ".":
                self.put(cell, int(symbol) - 1)

    def all_lines(self) -> list[list[int]]:
        last = self.connect - 1
        return [
            [(row + down * step) * self.columns + column + across * step for step in range(self.connect)]
            for row in range(self.rows)
            for column in range(self.columns)
            for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
            if 0 <= column + across * last < self.columns and row + down * last < self.rows
        ]

    def playable(self) -> list[int]:
        """The cells on the most lines come first, which makes the search much quicker."""
        free, below = self.free, self.columns if self.gravity else len(self.free)
        return [cell for cell in self.order if free[cell] and (cell + below >= len(free) or not free[cell + below])]

    def put(self, cell: int, side: int, change: int = 1) -> None:
        self.free[cell] = change < 0
        for line in self.lines_through[cell]:
            self.counts[side][line] += change

    def number(self, cell: int) -> int:
        return cell % self.columns if self.gravity else cell

    def evaluation(self, side: int) -> int:
        """What the open lines of `side` are worth, less those of the other."""
        lines = zip(self.counts[side], self.counts[1 - side], strict=True)
        return sum(self.worth[mine] - self.worth[theirs] for mine, theirs in lines if not (mine and theirs))

    def gain(self, cell: int, side: int) -> int:
        """What a piece on `cell` adds to the evaluation."""
        total = 0
        for line in self.lines_through[cell]:
            mine, theirs = self.counts[side][line], self.counts[1 - side][line]
            if mine == self.connect - 1:
                return WIN
            if theirs == 0:
                total += self.worth[mine + 1] - self.worth[mine]
            elif mine == 0:
                total += self.worth[theirs]
        return total


def search(position: Position, side: int, depth: int, alpha: int, beta: int, deadline: float) -> tuple[int, list[int]]:
    """How much `side` can gain in `depth` moves, and the cells that are played for that."""
    position.nodes += 1
    if time.monotonic() > deadline:
        raise TimeoutError
    best = None
    for cell in position.playable():
        value, rest = position.gain(cell, side), list[int]()
        if value == WIN:
            return WIN + 1000 * depth, [cell]
        if depth > 1:
            position.put(cell, side)
            reply, rest = search(position, 1 - side, depth - 1, value - beta, value - alpha, deadline)
            value -= reply
            position.put(cell, side, -1)
        if best is None or value > best[0]:
            best = value, [cell, *rest]
            alpha = max(alpha, value)
            if alpha >= beta:
                break
    return best or (0, [])


def choose(keys: dict[str, str]) -> int:
    deadline = time.monotonic() + int(keys["ms"]) / 2000
    position, side = Position(keys), int(keys["you"]) - 1
    line, evaluation = position.playable()[:1], position.evaluation(side)
    try:
        for depth in range(1, DEEPEST + 1):
            gain, line = search(position, side, depth, -2 * WIN, 2 * WIN, deadline)
            pv = ",".join(str(position.number(cell)) for cell in line)
            print(f"info score={evaluation + gain} depth={depth} nodes={position.nodes} pv={pv}")
    except TimeoutError:
        pass
    return position.number(line[0])


def main() -> None:
    for line in sys.stdin:
        word, *pairs = line.split()
        keys = dict(pair.split("=", 1) for pair in pairs)
        if word == "hello":
            print("ready", flush=True)
        elif word == "start":
            random.seed(int(keys["seed"]))
        elif word == "turn":
            print("move", choose(keys), flush=True)


if __name__ == "__main__":
    main()
