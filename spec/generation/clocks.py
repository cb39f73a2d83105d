"""The ways of counting how far a game has come."""

from enum import StrEnum


class Clock(StrEnum):
    """What a threshold counts, the current example included."""

    DISTINCT = "distinct examples"
    POSITIVES = "distinct positive examples"
    ROUNDS = "rounds"
