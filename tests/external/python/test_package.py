"""The installed package. release.sh runs this outside the checkout."""

import contextlib
import doctest
import io
import json
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from unittest import mock

import gymnasium
import inarow
import numpy as np
import pettingzoo
from gymnasium.utils.env_checker import check_env
from inarow.env import Env

PROJECT = Path(os.environ["PROJECT"])
MANUAL = (PROJECT / "docs/python.md").read_text()


def cli(*arguments, text=""):
    return subprocess.run(["inarow", *arguments], input=text, capture_output=True, text=True, check=True).stdout


def last_free(boards):
    free = (boards[:, 0, :] if boards.shape[1:] == (6, 7) else boards.reshape(len(boards), -1)) == 0
    return free.shape[1] - 1 - free[:, ::-1].argmax(1)


class Manual(unittest.TestCase):
    def test_its_examples_are_true(self):
        for page in ("python.md", "training.md"):
            results = doctest.testfile(str(PROJECT / "docs" / page), module_relative=False, encoding="utf-8")
            self.assertEqual(results.failed, 0)
            self.assertGreater(results.attempted, 5)

    def test_its_bot_passes_the_check(self):
        Path("served.py").write_text(re.search(r"file=served.py\n(.*?)```", MANUAL, re.DOTALL)[1])
        for game in ("connect4", "gomoku"):
            self.assertIn(" 0 failed", cli("check", game, "python served.py", "--move-ms", "10000"))


class Engine(unittest.TestCase):
    def test_every_command_has_a_method(self):
        with inarow.Engine() as engine:
            commands = set(re.findall(r"^([a-z]+)", engine.help(), re.MULTILINE))
            self.assertEqual({command for command in commands if not hasattr(engine, command)}, {"format"})
            engine.new("ttt", first="o")
            engine.position([np.int64(4), 0])
            engine.place(2, 2)
            self.assertEqual((engine.board(), engine.turn(), engine.history()), ("2../.1./..1", 2, [4, 0, 8]))
            self.assertEqual((engine.analyze()[1], engine.solve(weak=True)), (("loss", 4), ("draw", None)))
            engine.seed(1)
            self.assertEqual([engine.best(), engine.pv()[0]], [engine.go()] * 2)
            self.assertEqual(engine.undo(), engine.show())
            engine.position(board="11./22./...")
            engine.autoplay("perfect", "random")
            self.assertEqual((engine.status(), engine.turn(), engine.legal()), ("BOT 1 WON", None, []))

    def test_another_thread_can_stop_a_search(self):
        with inarow.Engine() as engine, ThreadPoolExecutor() as threads:
            engine.new(columns=10, rows=10)
            engine.position([0, 5, 0, 5, 0, 5])
            engine.stop()
            search = threads.submit(engine.analyze, partial=True, ms=10**7)
            while not wait([search], 0.2).done:
                engine.stop()
            self.assertEqual(search.result()[0], ("win", 1))
            self.assertEqual((search.result()[5].outcome, engine.turn()), ("unknown", 1))

    def test_a_refusal_leaves_it_in_step(self):
        with inarow.Engine() as engine:
            for call, code in [(engine.status, "no_game"), (lambda: engine.new("c4\nmove 1"), "bad_argument")]:
                with self.assertRaises(inarow.Refused) as caught:
                    call()
                self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).code, code)
            self.assertRegex(engine.version(), "^inarow .* protocol 1$")
        self.assertRaises(inarow.EngineError, engine.version)


class Batches(unittest.TestCase):
    def test_they_agree_with_the_command_line(self):
        for rules in ({"game": "connect4"}, {"game": "tictactoe", "columns": 4, "connect": 4}):
            flags = [f"--{key}={value}" for key, value in rules.items() if key != "game"]
            lines = cli("positions", rules["game"], *flags, "--count=40", "--seed=3")
            rows = [json.loads(row) for row in cli("solve", "--analyze", "--json", text=lines).splitlines()]
            boards = inarow.positions(40, seed=3, **rules)
            for form in (boards, boards.tolist(), inarow.planes(boards), inarow.planes(boards).astype(bool)):
                np.testing.assert_equal(inarow.solve(form, **rules), [row["score"] for row in rows])
            np.testing.assert_equal(inarow.analyze(boards, **rules), np.array([row["scores"] for row in rows], float))

    def test_a_batch_of_100_000_shows_its_progress(self):
        boards, shown = np.tile(inarow.positions(4000, plies=(20, 30)), (25, 1, 1)), io.StringIO()
        with contextlib.redirect_stderr(shown), mock.patch("inarow._process.PROGRESS_INTERVAL", 0):
            scores = inarow.analyze(boards, weak=True, progress=True)
        np.testing.assert_equal(np.isnan(scores), boards[:, 0, :] != 0)
        np.testing.assert_equal(np.nanmax(scores, 1), inarow.solve(boards, weak=True))
        self.assertIn(" of 100,000", shown.getvalue())

    def test_the_smallest_batches(self):
        self.assertEqual((inarow.analyze([]).shape, inarow.solve(inarow.positions(0)).shape), ((0, 7), (0,)))
        self.assertEqual(inarow.solve(np.zeros((1, 6, 7))).tolist(), [1])
        with self.assertWarnsRegex(UserWarning, "only 9"):
            self.assertEqual(len(inarow.positions(50, plies=1, game="ttt")), 9)

    def test_boards_from_pettingzoo(self):
        env, rng = pettingzoo.make("aec", "classic/connect_four_v3"), np.random.default_rng(0)
        observations, masks, expected = [], [], []
        with inarow.Engine() as engine:
            for _ in range(5):
                env.reset()
                engine.new()
                while not env.last()[2]:
                    seen = env.last()[0]
                    observations.append(seen["observation"])
                    masks.append(seen["action_mask"])
                    expected.append({"win": 1, "draw": 0, "loss": -1}[engine.solve(weak=True).outcome])
                    move = rng.choice(np.flatnonzero(seen["action_mask"]))
                    env.step(move)
                    engine.move(move)
        scores = inarow.analyze(observations, weak=True)
        np.testing.assert_equal(~np.isnan(scores), np.array(masks) == 1)
        np.testing.assert_equal(np.nanmax(scores, 1), expected)
        np.testing.assert_equal(inarow.planes(observations), observations)

    def test_the_shapes_and_signs_of_nets(self):
        boards = inarow.positions(60, plies=(9, 30))
        expected, planes = inarow.solve(boards), inarow.planes(boards)
        first, by_side = np.moveaxis(planes, -1, 1), np.stack([boards == 1, boards == 2], -1)
        signed, relative = (both[..., 0].astype(float) - both[..., 1] for both in (by_side, planes))
        for form, named in [
            (boards.reshape(60, 42), {}),
            (boards.reshape(60, 42).tolist(), {}),
            (boards[:, None], {}),
            (first, {}),
            (first.reshape(60, 84), {"layout": "planes_first"}),
            (planes.reshape(60, 84), {"layout": "planes_last"}),
            (by_side, {"one": "first"}),
            (signed, {"one": "first"}),
            (-signed, {"one": "second"}),
            (relative.reshape(60, 42), {"one": "mover"}),
            (-relative, {"one": "other"}),
        ]:
            np.testing.assert_equal(inarow.solve(form, **named), expected)
            with inarow.Engine() as engine:
                engine.new()
                engine.position(board=np.squeeze(form[0]), **named)
                np.testing.assert_equal(engine.array(), boards[0])
        is_odd = np.count_nonzero(boards, axis=(1, 2)) % 2 == 1
        for form in (signed, relative):
            np.testing.assert_equal(inarow.solve(form[is_odd]), expected[is_odd])
        for form, named, cause in [
            (signed, {}, "as many 1s as -1s.*one='mover'"),
            (signed, {"one": "mover"}, "do not fit one='mover'"),
            (by_side, {}, "do not fit one='mover'"),
            (boards - 1, {}, "For a free cell, add 1"),
            (planes.reshape(60, 84), {}, "layout='planes_first'"),
            (first, {"layout": "planes_last"}, "layout='planes_last' needs"),
            (boards.transpose(0, 2, 1), {}, r"shape is \(60, 7, 6\)"),
            (boards[0].ravel(), {}, "in a list"),
            (boards, {"one": 1}, "`one` must be"),
            (boards, {"layout": "planes_first"}, "it has no planes"),
            (np.zeros((1, 3, 3)), {}, "with `game`"),
        ]:
            self.assertRaisesRegex(ValueError, cause, inarow.solve, form, **named)
        np.testing.assert_equal(inarow.planes(boards.reshape(60, 42), game="connect4"), planes)
        self.assertRaisesRegex(ValueError, "`game` names", inarow.planes, boards.reshape(60, 42))
        self.assertRaisesRegex(ValueError, "1 for the side that began", inarow.planes, -boards[is_odd] % 3)
        self.assertRaisesRegex(ValueError, "only describe `boards`", inarow.grade, last_free, one="mover")

    def test_a_bad_board_is_named(self):
        good, empty = list(inarow.positions(300, plies=30)), np.zeros((6, 7))
        floating, won, swapped = empty.copy(), empty.copy(), np.zeros((6, 7, 2))
        floating[0, 0], won[2:, 0], won[3:, 1], swapped[5, 0, 0] = 1, 1, 2, 1
        for bad in (floating, won, empty + 3, empty + np.nan, empty + 0.5, empty.T, [[0], [0, 0]]):
            with self.assertRaisesRegex(inarow.BoardError, "index 250"):
                inarow.solve([*good[:250], bad, *good[250:]])
        for bad in (swapped, np.ones((6, 7, 2))):
            with self.assertRaisesRegex(inarow.BoardError, "index 1"):
                inarow.solve([np.zeros((6, 7, 2)), bad])
        self.assertRaisesRegex(inarow.BoardError, "in a list", inarow.solve, empty)
        self.assertRaisesRegex(inarow.BoardError, "index 0", inarow.solve, np.tile(floating, (100_000, 1, 1)))


class Grading(unittest.TestCase):
    def test_it_is_the_exam_of_the_command_line(self):
        Path("last.py").write_text("import inarow; inarow.serve(lambda turn: turn.legal[-1])")
        for game, count in (("connect4", 16), ("tictactoe", 16), ("gomoku", 4)):
            flags = [f"--positions={count}", "--move-ms=10000", "--json"]
            theirs = json.loads(cli("grade", game, "python last.py", *flags))
            ours = inarow.grade(last_free, positions=count, game=game)
            shares = [(theirs[key] or {"share": np.nan})["share"] for key in ("accuracy", "exact")]
            np.testing.assert_allclose([ours.accuracy, ours.exact], shares)
            self.assertEqual((ours.mistakes, ours.unknown), (theirs["mistakes"], theirs["unknown"]))
            self.assertEqual((ours.by_phase, ours.by_depth), (theirs["by_phase"], theirs["by_depth"]))
            self.assertEqual(ours.interval, (theirs["accuracy"]["low"], theirs["accuracy"]["high"]))
            wrong = [answer["moves"] for answer in theirs["answers"] if answer["verdict"] == "mistake"]
            self.assertEqual([mistake.moves for mistake in ours.wrong], wrong)

    def test_your_own_boards(self):
        boards = inarow.positions(40, plies=(10, 30))
        scores = inarow.analyze(boards, weak=True)
        is_wrong = scores[np.arange(40), last_free(boards)] < np.nanmax(scores, 1)
        grade = inarow.grade(last_free, boards)
        np.testing.assert_equal([mistake.board for mistake in grade.wrong], boards[is_wrong])
        self.assertEqual((grade.positions, grade.mistakes), (40, is_wrong.sum()))
        self.assertIn("0 1 2 3 4 5 6", repr(grade.wrong))
        self.assertRaisesRegex(inarow.BoardError, "index 1", inarow.grade, last_free, [boards[0], boards[1][::-1]])

    def test_its_answers_are_kept(self):
        first = inarow.grade(last_free, positions=20)
        inarow._exam._exam.cache_clear()
        with mock.patch("subprocess.Popen", side_effect=AssertionError):
            self.assertEqual(inarow.grade(last_free, positions=20), first)
            illegal = inarow.grade(lambda boards: np.full(len(boards), -1), positions=20)
        self.assertEqual((illegal.failures, illegal.accuracy, illegal.exact), (20, 0, 0))
        self.assertRaisesRegex(ValueError, "whole move number", inarow.grade, lambda boards: boards[:, 0], positions=20)


class Playing(unittest.TestCase):
    def test_a_match_is_that_of_the_command_line(self):
        Path("last.py").write_text(
            "import inarow; inarow.serve(lambda turn: (turn.legal[-1], {'score': 0.5, 'pv': [1, 2]}))"
        )
        flags = ["--games=10", "--openings=random:2", "--seed=3", "--move-ms=10000", "--json", "--out=served.jsonl"]
        theirs = json.loads(cli("match", "connect4", "policy=python last.py", "easy", *flags))
        ours = inarow.match(last_free, "easy", games=10, openings="random:2", seed=3, out=Path("policy.jsonl"))
        self.assertEqual((ours["pairings"], ours.score), (theirs["pairings"], theirs["bots"][0]["score"]))
        self.assertIn('"score=0.5 pv=1,2"', Path("served.jsonl").read_text())
        self.assertIn("10 games", cli("report", "policy.jsonl"))

    def test_a_diagnosis_is_that_of_the_command_line(self):
        Path("last.py").write_text("import inarow; inarow.serve(lambda turn: turn.legal[-1])")
        theirs = json.loads(cli("diagnose", "tictactoe", "policy=python last.py", "--move-ms=10000", "--json"))
        ours = inarow.diagnose(last_free, game="tictactoe")
        self.assertEqual((ours, ours.unbeatable, str(ours)), (theirs, False, theirs["text"].rstrip()))
        with self.assertRaises(ZeroDivisionError):
            inarow.diagnose(lambda boards: 1 / 0)

    def test_a_match_ends_on_a_fault(self):
        self.assertRaises(ZeroDivisionError, inarow.match, lambda boards: 1 / 0, "easy")
        self.assertRaisesRegex(inarow.EngineError, "no level", inarow.match, last_free, "strongest")
        self.assertRaisesRegex(inarow.EngineError, "--games", inarow.match, last_free, "easy", games=0)
        self.assertEqual(inarow.match(lambda boards: [9], "easy", games=2)["bots"][0]["forfeits"], 2)

    def test_the_best_moves(self):
        boards = inarow.positions(50, plies=[8, 30])
        scores = inarow.analyze(boards)
        np.testing.assert_equal(scores[np.arange(50), inarow.best(boards)], np.nanmax(scores, 1))
        self.assertEqual(set(inarow.best(np.zeros((200, 6, 7)), "elo:0").tolist()), set(range(7)))
        self.assertRaisesRegex(inarow.BoardError, "index 1", inarow.best, ["1../.../...", "111/22./..."], game="ttt")

    def test_a_random_level_varies_from_call_to_call_unless_it_is_seeded(self):
        def moves(**seed):
            return [int(inarow.best(np.zeros((1, 6, 7)), "random", **seed)[0]) for _ in range(20)]

        self.assertGreater(len(set(moves())), 1)
        self.assertEqual(len(set(moves(seed=0))), 1)
        random.seed(1)
        first = moves()
        random.seed(1)
        self.assertEqual(moves(), first)

    def test_the_environment_passes_the_checker_and_rewards_a_win(self):
        for settings in ({"level": "elo:900"}, {"level": "random", "game": "tictactoe", "side": 2}):
            with gymnasium.make("inarow.env:inarow/InARow-v0", **settings) as env, warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(env.unwrapped)
        for level, side, expected in (("easy", 1, 1), ("perfect", 2, -1)):
            with Env(level, side=side) as env:
                (board, info), ended = env.reset(seed=0), False
                while not ended:
                    np.testing.assert_equal(info["action_mask"], board[0] == 0)
                    board, reward, ended, _, info = env.step(inarow.best([board])[0])
                self.assertEqual(reward, expected)
                env.reset()
                self.assertEqual(env.step(7)[1:3], (-1, True))

    def test_the_environment_refuses_options_and_keeps_its_game(self):
        with Env("random", side=1) as env:
            env.reset(options={})
            env.step(3)
            self.assertRaisesRegex(ValueError, "no options, but got 'side'", env.reset, options={"side": 2})
            self.assertEqual(np.count_nonzero(env.step(3)[0]), 4)
        # A vector environment keeps this option to itself.
        with contextlib.closing(gymnasium.vector.SyncVectorEnv([lambda: Env("random", side=1)] * 2)) as envs:
            envs.reset()
            envs.step([3, 3])
            boards, _ = envs.reset(options={"reset_mask": np.array([True, False])})
            self.assertEqual(np.count_nonzero(boards, axis=(1, 2)).tolist(), [0, 2])

    def test_every_call_takes_every_form_of_a_board(self):
        with inarow.Engine() as engine:
            engine.new()
            engine.position([3, 3, 2])
            word, array = engine.board(), engine.array()
            for form in (word, array, array.tolist(), inarow.planes([word])[0]):
                self.assertEqual((inarow.solve([form]).tolist(), inarow.best([form]).tolist()), ([2], [4]))
                for set_up in (engine.position, lambda board: engine.position(board=board)):
                    engine.new()
                    set_up(form)
                    self.assertEqual(engine.board(), word)

    def test_a_wrong_argument_gets_a_sentence(self):
        boards = inarow.positions(2)
        for call, name in [
            (lambda: inarow.grade(boards), "policy"),
            (lambda: inarow.grade(last_free, positions=boards), "positions"),
            (lambda: inarow.solve(boards, game=["connect4"]), "game"),
            (lambda: inarow.solve(boards, columns=[7]), "columns"),
            (lambda: inarow.analyze(boards, ms=0.5), "ms"),
            (lambda: inarow.best(boards, 3), "level"),
            (lambda: inarow.match(last_free, 3), "opponent"),
        ]:
            self.assertRaisesRegex(TypeError, f"^`{name}` must be ", call)


class Ending(unittest.TestCase):
    def test_no_engine_is_left(self):
        """Both calls would take hours."""
        engine = "engine = inarow.Engine(); engine.new(columns=10, rows=10); engine.solve(ms=10**7)"
        batch = "inarow.solve(numpy.zeros((1, 10, 10)), columns=10, rows=10)"
        for call in (engine, batch):
            for number in (signal.SIGINT, signal.SIGKILL):
                code = f"import inarow, numpy, signal; signal.signal(2, signal.default_int_handler); {call}"
                with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as python:
                    child = self.eventually(lambda: busy_child(python.pid))
                    python.send_signal(number)
                    self.assertEqual(python.wait(60), -number)
                    self.eventually(lambda: stat(child)[0] == "Z")  # noqa: B023

    def eventually(self, find):
        for _ in range(6000):
            if found := find():
                return found
            time.sleep(0.01)
        self.fail("it never came true")


def stat(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(") ", 1)[1].split()
    except OSError:
        return ["Z", *["0"] * 20]


def busy_child(parent):
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    return next((child for child in children if int(stat(child)[11]) > 20), None)


if __name__ == "__main__":
    unittest.main()
