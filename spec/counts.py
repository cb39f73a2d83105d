"""Checks that an argument which counts something is a count."""

from numbers import Integral

from limitcheck.spec.errors import InputError
from limitcheck.spec.sizes import INF, Size


def natural(value: object, what: str) -> int:
    """The value as an `int`. Fractions, floats, negative numbers and booleans are refused."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"{what} is a natural number, not {value!r}")
    return int(value)


def natural_or_infinite(value: object, what: str) -> Size:
    """As `natural`, but `INF` is accepted too. The float `math.inf` is not."""
    try:
        return INF if value is INF else natural(value, what)
    except InputError:
        raise InputError(f"{what} is a natural number or INF, not {value!r}") from None
