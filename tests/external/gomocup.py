"""Real Gomocup peers: figrid-board's engine in our arena, and pygomo-lib's host driving our engine."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pygomo import EngineClient
from pygomo.protocol.models import BoardPosition, Move


def inarow(*arguments):
    return subprocess.run(["inarow", *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


class Figrid(unittest.TestCase):
    def test_it_never_forfeits(self):
        clock = ["--move-ms", "300", "--bank-ms", "60000"]
        for board in (["--openings", "central:4"], ["--columns", "20", "--rows", "20"]):
            match = ["match", "gomoku", "gomocup:pbrain-figrid", "medium", "--games", "4", *board, *clock, "--json"]
            summary = json.loads(inarow(*match))
            self.assertEqual((summary["games"], summary["forfeits"]), (4, []))
        grade = json.loads(inarow("grade", "gomoku", "gomocup:pbrain-figrid", "--positions", "10", *clock, "--json"))
        self.assertEqual(grade["failed"], [])
        self.assertGreaterEqual(grade["sound"], 6)

    def test_its_refusal_of_a_size_is_quoted(self):
        match = ["inarow", "match", "gomoku", "gomocup:pbrain-figrid", "easy", "--columns", "9", "--rows", "9"]
        ran = subprocess.run(match, capture_output=True, text=True, check=False)
        self.assertEqual(ran.returncode, 2)
        self.assertIn("it refused a board of 9x9 with `ERROR", ran.stderr)


class Pygomo(unittest.TestCase):
    def test_it_drives_our_engine(self):
        with tempfile.TemporaryDirectory() as folder:
            brain = Path(folder, "pbrain-inarow")
            brain.symlink_to(shutil.which("inarow"))
            with EngineClient(str(brain)) as engine:
                self.assertTrue(engine.start(board_size=15))
                self.assertIn('name="inarow"', engine.about())
                engine.set_time(turn_time_ms=1000)
                self.assertEqual(engine.begin().move.to_tuple(), (7, 7))
                self.assertNotIn(engine.turn("8,8").move.to_tuple(), [(7, 7), (8, 8)])
                self.assertTrue(engine.takeback("8,8"))
                self.assertTrue(engine.restart())
                position = BoardPosition()
                for step in range(4):
                    position.add_move(Move((step, 3)), BoardPosition.SELF)
                    position.add_move(Move((2 * step, 9)), BoardPosition.OPPONENT)
                self.assertEqual(engine.board(position).move.to_tuple(), (4, 3))


unittest.main()
