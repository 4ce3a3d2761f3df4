"""Trains a small net on Tic-Tac-Toe with exact labels, and then grades and diagnoses it. It needs only NumPy."""

import inarow
import numpy as np
from numpy.typing import NDArray

GAME, HIDDEN, EPOCHS, RATE = "tictactoe", 128, 1500, 1.0
Floats = NDArray[np.float32]


def features(boards: NDArray[np.int8]) -> Floats:
    return inarow.planes(boards).reshape(len(boards), -1).astype(np.float32)


random = np.random.default_rng(0)
first = random.normal(0, 0.3, (18, HIDDEN)).astype(np.float32)
second, bias = np.zeros((HIDDEN, 9), np.float32), np.zeros(HIDDEN, np.float32)


def forward(inputs: Floats) -> tuple[Floats, Floats]:
    """The hidden layer, and a preference for each cell. A cell that is taken gets minus infinity."""
    hidden = np.maximum(inputs @ first + bias, 0)
    return hidden, np.where(inputs.reshape(-1, 9, 2).any(axis=2), -np.inf, hidden @ second)


def policy(boards: NDArray[np.int8]) -> NDArray[np.intp]:
    moves: NDArray[np.intp] = forward(features(boards))[1].argmax(axis=1)
    return moves


# These leave out the positions of the exam.
boards = inarow.positions(600, game=GAME)
scores = inarow.analyze(boards, weak=True, game=GAME)
inputs, is_best = features(boards), scores == np.nanmax(scores, axis=1, keepdims=True)
print(f"Before training: {inarow.grade(policy, game=GAME).accuracy:.0%} of the exam's answers are sound")

# Gradient descent on the cross-entropy of the best moves.
for _ in range(EPOCHS):
    hidden, logits = forward(inputs)
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    errors = (chances / chances.sum(axis=1, keepdims=True) - is_best / is_best.sum(axis=1, keepdims=True)) / len(boards)
    hidden_errors = errors @ second.T * (hidden > 0)
    second -= RATE * hidden.T @ errors
    first -= RATE * inputs.T @ hidden_errors
    bias -= RATE * hidden_errors.sum(axis=0)

print(f"After training: {inarow.grade(policy, game=GAME).accuracy:.0%} of the exam's answers are sound\n")
print(inarow.diagnose(policy, game=GAME))
