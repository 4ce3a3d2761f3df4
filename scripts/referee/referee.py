"""A referee for Connect Four. It reads the commands and prints the replies; rules.py is yours to write."""

import sys

from rules import COLUMNS, ROWS, Board, refusal, status_after

NAMES = {"Y": "YELLOW", "R": "RED"}


def drawing(board: Board) -> str:
    """Each row of cells ends in a space."""
    return "".join("|" + "|".join(row) + "| \n" + "+-" * COLUMNS + "+\n" for row in board)


def main() -> None:
    board: Board = []
    status, mover = "IN_PROGRESS", "Y"
    for line in sys.stdin:
        command, *arguments = line.split()
        if command == "new":
            board, status, mover = [[" "] * COLUMNS for _ in range(ROWS)], "IN_PROGRESS", "Y"
            print(f"\nConnect Four game starts\n\n{drawing(board)}\nEmpty rack is created.")
        elif command == "show":
            print(drawing(board), end="")
        elif command == "status":
            print(status)
        elif command == "move":
            column = int(arguments[0])
            if words := refusal(board, status, column):
                print(words)
                continue
            row = max(row for row in range(ROWS) if board[row][column] == " ")
            board[row][column] = mover
            print(f"\n{NAMES[mover]} has placed a token\n\n{drawing(board)}")
            status, mover = status_after(board, row, column), "R" if mover == "Y" else "Y"
            print(f"It is {NAMES[mover]}'s turn." if status == "IN_PROGRESS" else status)


if __name__ == "__main__":
    main()
