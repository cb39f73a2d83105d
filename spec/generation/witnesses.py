"""These names now live in `limitcheck.spec.kinds.witnesses`."""

from limitcheck.spec.kinds.witnesses import *  # noqa: F403
