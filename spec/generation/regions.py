"""These names now live in `limitcheck.spec.kinds.finite.regions`."""

from limitcheck.spec.kinds.finite.regions import *  # noqa: F403
