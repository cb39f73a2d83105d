"""These names now live in `limitcheck.spec.membership`."""

from limitcheck.spec.membership import *  # noqa: F403
