"""Tic-Tac-Toe for two people, with a bug for `inarow conform --console` to find."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

board, player = ["."] * 9, "X"
while True:
    row, column = map(int, input(f"{player}, row and column: ").split())
    if not (1 <= row <= 3 and 1 <= column <= 3) or board[3 * row + column - 4] != ".":
        print("Try again.")
        continue
    board[3 * row + column - 4] = player
    for start in (0, 3, 6):
        print(*board[start : start + 3])
    if "." not in board:
        print("It's a tie.")
        break
    if any(all(board[cell] == player for cell in line) for line in LINES):
        print(player, "wins!")
        break
    player = "O" if player == "X" else "X"
