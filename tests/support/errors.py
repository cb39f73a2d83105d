"""Testing what a refusal says."""

import pytest

from limitcheck.spec import InputError


def refusal(function, *arguments, error=InputError, **options):
    """The message of the error that the call must raise."""
    with pytest.raises(error) as caught:
        function(*arguments, **options)
    return str(caught.value)
