"""OpenSpiel's or PettingZoo's game as a referee. The library alone says what is legal, and who has won.

Usage: adapter.py openspiel|pettingzoo
"""

import sys


class OpenSpiel:
    def __init__(self, name):
        import pyspiel

        self.game = pyspiel.load_game({"connect4": "connect_four", "tictactoe": "tic_tac_toe"}[name])

    def reset(self):
        self.state = self.game.new_initial_state()

    def is_legal(self, action):
        return action in self.state.legal_actions()

    def play(self, action):
        self.state.apply_action(action)

    def result(self):
        return self.state.returns()[0] if self.state.is_terminal() else None


class PettingZoo:
    def __init__(self, name):
        import pettingzoo

        self.env = pettingzoo.make(
            "aec", {"connect4": "classic/connect_four_v3", "tictactoe": "classic/tictactoe_v3"}[name]
        )
        self.env = self.env.unwrapped

    def reset(self):
        self.env.reset()

    def is_legal(self, action):
        return self.env.observe(self.env.agent_selection)["action_mask"][action]

    def play(self, action):
        self.env.step(action)

    def result(self):
        first = self.env.possible_agents[0]
        return self.env.rewards[first] if self.env.terminations[first] else None


game = None
for line in sys.stdin:
    command, *words = line.split()
    if command == "new":
        game = game or {"openspiel": OpenSpiel, "pettingzoo": PettingZoo}[sys.argv[1]](words[0])
        game.reset()
    elif command == "status":
        print({None: "IN_PROGRESS", 1: "BOT 1 WON", -1: "BOT 2 WON", 0: "DRAW"}[game.result()])
    elif game.result() is not None:
        print("Game is over!")
    elif not all(0 <= int(word) < (7 if command == "move" else 3) for word in words):
        print("Cell is out of bounderies!")
    elif game.is_legal(action := int(words[0]) if command == "move" else 3 * int(words[1]) + int(words[0])):
        game.play(action)
    else:
        print("Column is full!" if command == "move" else "Cell is occupied!")
