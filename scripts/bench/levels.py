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


def rated_levels() -> None:
    """As docs/pools.md rates a bot, with `random` added for the weak ones."""
    scale = {"random": 0, "easy": 447, "medium": 1055, "hard": 1286, "perfect": 1543}
    for elo in range(0, 1501, 250):
        # A level that is far stronger or weaker tells little.
        rivals = [rival for rival, rating in scale.items() if abs(rating - elo) < 700]
        anchors = [f"--anchor={rival}={scale[rival]}" for rival in rivals]
        match = ["match", "connect4", f"elo:{elo}", *rivals, "--gauntlet", "--openings", "random:4", "--seed", "1"]
        bot = summary(*match, "--games", "1000" if elo < 600 else "300", *anchors)["bots"][0]
        figure = f"{bot['elo']:.0f} ({bot['elo_low']:.0f} to {bot['elo_high']:.0f})"
        report(f"Elo of elo:{elo}", figure, "within 75", abs(bot["elo"] - elo) <= 75)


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
    rated_levels()
