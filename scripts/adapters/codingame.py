#!/usr/bin/env python3
"""Runs a bot that was written for CodinGame's Connect 4 as an inarow bot. docs/adapters.md has the format.

inarow match connect4 --columns 9 --rows 7 "python3 bot.py" medium --wrap scripts/adapters/codingame.py
"""

import subprocess
import sys

COLUMNS, ROWS = "9", "7"


class Game:
    """One process of the bot, which plays one game."""

    def __init__(self, command: list[str], me: int) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.lines = [f"{me} {1 - me}"]

    def ask(self, keys: dict[str, str]) -> str:
        """Its answer to a `turn` of inarow."""
        moves, legal = [move for move in keys["moves"].split(",") if move], keys["legal"].split(",")
        rows = keys["board"].replace("1", "0").replace("2", "1").split("/")
        self.lines += [str(len(moves)), *rows, str(len(legal)), *legal, moves[-1] if moves else "-1"]
        assert self.process.stdin and self.process.stdout
        try:
            self.process.stdin.write("".join(f"{line}\n" for line in self.lines).encode())
            self.process.stdin.flush()
        except BrokenPipeError:
            sys.exit(f"the bot has exited with status {self.process.wait()}")
        self.lines = []
        answer = self.process.stdout.readline().decode(errors="replace")
        if not answer:
            sys.exit(f"the bot has exited with status {self.process.wait()}")
        # Whatever follows the action is a message for the viewer.
        action = "".join(answer.split()[:1])
        if action in ("STEAL", "-2"):
            sys.exit("the bot has answered STEAL, which was not among its actions; inarow has no such rule")
        return action

    def end(self) -> None:
        """Such a bot loops for ever, and CodinGame kills it too."""
        self.process.kill()
        self.process.communicate()


def main(command: list[str]) -> None:
    game = None
    for line in sys.stdin:
        word, *pairs = line.split()
        keys = dict(pair.split("=", 1) for pair in pairs)
        if word == "hello":
            print("ready", flush=True)
        elif word == "start":
            if (keys["game"], keys["columns"], keys["rows"]) != ("connect4", COLUMNS, ROWS):
                sys.exit(f"CodinGame's board is another one; play connect4 --columns {COLUMNS} --rows {ROWS}")
            if game:
                game.end()
            game = Game(command, int(keys["you"]) - 1)
        elif word == "turn" and game:
            print("move", game.ask(keys), flush=True)
    if game:
        game.end()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
