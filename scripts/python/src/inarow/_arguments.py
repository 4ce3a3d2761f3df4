"""Checks of a caller's arguments, so that a wrong one gets a sentence."""

import operator
from typing import Any


def described(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 40 and "\n" not in text else f"an object of type {type(value).__name__}"


def whole(name: str, value: Any) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise TypeError(f"`{name}` must be a whole number, not {described(value)}") from None


def whole_or_none(name: str, value: object) -> int | None:
    return None if value is None else whole(name, value)


def word(name: str, value: object, example: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"`{name}` must be a string such as {example!r}, not {described(value)}")
    return value


def require_function(policy: object) -> None:
    if not callable(policy):
        raise TypeError(f"`policy` must be a function, not {described(policy)}")
