"""A bot in CodinGame's style, which checks its input against the game that it has followed."""

me, other = map(int, input().split())
assert {me, other} == {0, 1}
columns, played = [""] * 9, 0
while True:
    turn = int(input())
    rows = [input() for _ in range(7)]
    actions = [int(input()) for _ in range(int(input()))]
    previous = int(input())
    assert (previous == -1) == (turn == 0)
    if previous >= 0:
        columns[previous] += str(other)
        played += 1
    assert turn == played and turn % 2 == me
    assert rows == ["".join(column.ljust(7, ".")[row] for column in columns) for row in reversed(range(7))]
    assert actions == [number for number in range(9) if len(columns[number]) < 7]
    action = actions[turn * 5 % len(actions)]
    columns[action] += str(me)
    played += 1
    print(action, "Good luck!")
