"""The rules of Connect Four, to be filled in. `inarow conform connect4 "python3 referee.py"` says what is missing."""

COLUMNS, ROWS = 7, 6

# Rows from the top. A cell is " ", "Y" for bot 1, or "R" for bot 2.
Board = list[list[str]]


def refusal(board: Board, status: str, column: int) -> str | None:
    """Why nobody may play in this column: "Game is over!", "Cell is out of bounderies!" or "Column is full!"."""
    return None


def status_after(board: Board, row: int, column: int) -> str:
    """Once a piece has landed on this cell: "BOT 1 WON", "BOT 2 WON", "DRAW" or "IN_PROGRESS"."""
    return "IN_PROGRESS"
