"""Checks the opening book against searches without it, and against BitBully's own book."""

import random
import subprocess

import bitbully
from common import INAROW, report

# How many positions of each length. Every entry follows from those of twelve moves.
COUNTS = {12: 100_000, 11: 2000, 10: 1000, 9: 200, 8: 100}


def positions(length: int, count: int) -> dict[str, bitbully.Board]:
    """Different random positions with no win in one, by their digits."""
    chance = random.Random(length)
    found: dict[int, tuple[str, bitbully.Board]] = {}
    while len(found) < count:
        board, digits = bitbully.Board(), ""
        while len(digits) < length and not board.has_win():
            column = chance.choice(board.legal_moves())
            board.play(column)
            digits += str(column + 1)
        if not board.has_win() and not board.can_win_next():
            found[min(board.uid(), board.mirror().uid())] = (digits, board)
    return dict(found.values())


def scores(lines: list[str], *flags: str) -> list[int]:
    command = [INAROW, "solve", "--hash", "512", *flags]
    return [
        int(line.split()[1])
        for line in subprocess.check_output(command, input="\n".join(lines), text=True).splitlines()
    ]


def main() -> None:
    peer = bitbully.BitBully(opening_book="12-ply-dist")
    boards = {digits: board for length, count in COUNTS.items() for digits, board in positions(length, count).items()}
    # Positions of the same column heights share proofs.
    lines = sorted(boards, key=sorted)
    ours = scores(lines)
    for name, theirs in [
        ("BitBully's book", [peer.mtdf(boards[line]) for line in lines]),
        ("searches without it", scores(lines, "--no-book")),
    ]:
        wrong = [line for line, own, other in zip(lines, ours, theirs, strict=True) if own != other]
        report(
            f"the book against {name}", f"{len(wrong)} of {len(lines):,} differ {wrong[:5] or ''}", "none", not wrong
        )


if __name__ == "__main__":
    main()
