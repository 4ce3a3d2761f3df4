"""The levels against each other."""

from itertools import pairwise

from common import report, summary


def levels() -> None:
    names = ["random", "easy", "medium", "hard", "perfect"]
    for weak, strong in pairwise(names):
        score = summary("match", "connect4", strong, weak, "--games", "400", "--move-ms", "10000")["bots"][0]["score"]
        sound = summary("grade", "connect4", strong, "--move-ms", "10000")["accuracy"]["share"]
        report(f"{strong} against {weak}", f"{score:.1%}; graded {sound:.1%} sound", "70%", score >= 0.7)


def ratings_of_levels() -> None:
    match = ["match", "connect4", "random", "easy", "medium", "hard", "perfect", "tricky", "--games", "1000"]
    for bot in summary(*match, "--openings", "random:4", "--anchor", "random=0")["bots"][1:]:
        report(f"Elo of {bot['name']}", f"{bot['elo']:.0f} ({bot['elo_low']:.0f} to {bot['elo_high']:.0f})")


def tricky() -> None:
    for opponent in ("hard", "medium"):
        match = [opponent, "--games", "400", "--move-ms", "10000"]
        ours, plain = (
            summary("match", "connect4", level, *match)["bots"][0]["score"] for level in ("tricky", "perfect")
        )
        report(f"tricky against {opponent}", f"{ours:.1%}, perfect {plain:.1%}", "more", ours > plain)


if __name__ == "__main__":
    levels()
    tricky()
    ratings_of_levels()
