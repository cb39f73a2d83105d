"""Exit statuses."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERNAL_ERROR = 70
    OUTPUT_FAILED = 74
    INTERRUPTED = 130
    PIPE_CLOSED = 141


BY_ANSWER = {True: Status.OK, False: Status.FAILED, None: Status.UNKNOWN}
"""The status for yes, no and unknown."""
