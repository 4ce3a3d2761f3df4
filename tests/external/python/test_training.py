"""The installed package's vector environment, self-play, matches of two policies, and the example."""

import contextlib
import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

import gymnasium
import inarow
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from inarow.env import Env
from inarow.vector import VectorEnv


def leftmost(boards):
    return (boards[:, 0] == 0).argmax(1)


def varied(boards):
    """Deterministic, but it plays all over the board."""
    weights = (boards.reshape(len(boards), -1) @ np.arange(42 * 7).reshape(42, 7) ** 2) % 11 + 1
    return (weights * (boards[:, 0] == 0)).argmax(1)


class Vector(unittest.TestCase):
    def test_it_resets_as_gymnasiums_own_does_in_each_mode(self):
        settings, random = {"opponent": varied, "side": 2}, np.random.default_rng(0)
        for mode in AutoresetMode:
            theirs = SyncVectorEnv([lambda: Env(**settings)] * 5, autoreset_mode=mode)
            ours = gymnasium.make_vec("inarow.env:inarow/InARow-v0", 5, autoreset_mode=mode, **settings)
            self.assertIsInstance(ours, VectorEnv)
            self.assertEqual(
                (ours.observation_space, ours.action_space), (theirs.observation_space, theirs.action_space)
            )
            np.testing.assert_equal(ours.reset(seed=0), theirs.reset(seed=0))
            seen = set()
            for _ in range(150):
                # Some of these are illegal.
                actions = random.choice(8, 5, p=[0.4, *[0.58 / 6] * 6, 0.02])
                (*step, infos), (*expected, their_infos) = ours.step(actions), theirs.step(actions)
                np.testing.assert_equal(step, expected)
                self.assertEqual(infos.keys(), their_infos.keys())
                if mode is AutoresetMode.NEXT_STEP:
                    # The next action is ignored, and a learner must still be able to draw one.
                    their_infos["action_mask"][step[2]] = 1
                for key in infos.keys() - {"final_info"}:
                    np.testing.assert_equal(list(infos[key]), list(their_infos[key]))
                for key, values in infos.get("final_info", {}).items():
                    np.testing.assert_equal(values[step[2]], their_infos["final_info"][key][step[2]])
                seen |= set(step[1].tolist())
                if mode is AutoresetMode.DISABLED and step[2].any():
                    self.assertRaises(gymnasium.error.ResetNeeded, ours.step, actions)
                    boards = [envs.reset(options={"reset_mask": step[2]})[0] for envs in (ours, theirs)]
                    np.testing.assert_equal(*boards)
            self.assertEqual(seen, {-1, 0, 1})
            ours.close()
            theirs.close()

    def test_a_seed_repeats_the_games_and_the_masks_are_the_legal_moves(self):
        def run(seed):
            with contextlib.closing(VectorEnv(20, "easy", openings="random:3")) as envs:
                envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
                (boards, info), all_boards = envs.reset(seed=seed), []
                self.assertEqual(set(info["side"].tolist()), {1, 2})
                for _ in range(30):
                    boards, _, ended, _, info = envs.step(varied(boards))
                    np.testing.assert_equal(info["action_mask"][~ended], boards[~ended, 0] == 0)
                    np.testing.assert_equal(np.count_nonzero(boards[~ended], axis=(1, 2)) % 2 + 1, info["side"][~ended])
                    all_boards.append(boards.tobytes())
                return all_boards

        self.assertEqual(run(1), run(1))
        self.assertNotEqual(run(1), run(2))

    def test_games_start_from_given_boards(self):
        starts = inarow.positions(4, plies=(5, 12))
        with contextlib.closing(VectorEnv(100, "random", boards=inarow.planes(starts))) as envs:
            self.assertEqual(
                {board.tobytes() for board in envs.reset(seed=0)[0]}, {board.tobytes() for board in starts}
            )
        ttt = {"game": "tictactoe", "level": "perfect"}
        self.assertRaisesRegex(
            inarow.BoardError, "index 1: the game is over", VectorEnv, boards=["1../.../...", "111/22./..."], **ttt
        )
        with Env(boards=["11./22./..."], side=2, **ttt) as env:
            self.assertRaisesRegex(ValueError, "never moves", env.reset)

    def test_what_is_wrong_gets_a_sentence(self):
        for settings, cause in [
            ({"level": leftmost}, "as `opponent`"),
            ({"level": "strongest"}, "not a level"),
            ({"openings": "absent.txt"}, "absent.txt"),
            ({"openings": "random:2", "boards": []}, "not from both"),
            ({"num_envs": 0}, "at least 1"),
        ]:
            self.assertRaisesRegex(Exception, cause, VectorEnv, **settings)
        with contextlib.closing(VectorEnv(2, opponent=lambda boards: np.full(len(boards), 9), side=1)) as envs:
            self.assertRaises(gymnasium.error.ResetNeeded, envs.step, [0, 0])
            envs.reset()
            self.assertRaisesRegex(ValueError, "2 whole numbers", envs.step, [0.5, 1])
            self.assertRaisesRegex(ValueError, "the opponent played 9", envs.step, [0, 0])
            self.assertRaises(gymnasium.error.ResetNeeded, envs.step, [0, 0])


class TwoPolicies(unittest.TestCase):
    def test_they_are_asked_in_batches_and_play_the_arenas_games(self):
        sizes = []

        def counted(boards):
            sizes.append(len(boards))
            return varied(boards)

        Path("left.py").write_text("import inarow; inarow.serve(lambda turn: turn.legal[0])")
        settings = {"games": 61, "openings": "random:2", "seed": 3}
        ours = inarow.match(counted, leftmost, out="batched.jsonl", **settings)
        theirs = inarow.match(varied, "opponent=python left.py", out="single.jsonl", **settings)
        self.assertEqual(ours["pairings"], theirs["pairings"])
        moves = [
            [json.loads(line).get("moves") for line in Path(name).read_text().splitlines()]
            for name in ("batched.jsonl", "single.jsonl")
        ]
        self.assertEqual(*moves)
        self.assertTrue(max(sizes) >= 30 and len(sizes) <= 42, sizes)

    def test_they_may_be_random_and_an_illegal_move_loses(self):
        random = np.random.default_rng(0)
        printed = repr(inarow.match(leftmost, lambda boards: np.full(len(boards), 7), games=4))
        self.assertRegex(printed, "(?s)0 of them forfeited; opponent forfeited 4>.*repeat")
        summary = inarow.match(lambda boards: random.integers(7, size=len(boards)), leftmost, games=100)
        self.assertEqual(summary["games"], 100)
        self.assertTrue(summary["distinct_games"] > 50 and summary["bots"][0]["forfeits"] > 0)


class Example(unittest.TestCase):
    def test_the_net_learns_and_is_diagnosed(self):
        script = Path(os.environ["PROJECT"], "scripts/training/small_net.py")
        output = subprocess.check_output([sys.executable, script], text=True)
        before, after = map(int, re.findall(r"training: (\d+)%", output))
        self.assertTrue(after > before + 25, output)
        self.assertIn("policy at Tic-Tac-Toe", output)
