"""Hypothesis strategies for the objects of the spec, hard on purpose."""

__all__: list[str] = []
