"""A bot that gives the answers in a JSON file, so that `inarow grade` can rate them."""

import json
import sys
from pathlib import Path

from ._bot import serve

if __name__ == "__main__":
    answers = {tuple(moves): number for moves, number in json.loads(Path(sys.argv[1]).read_text())}
    serve(lambda turn: answers[tuple(turn.moves)])
