"""Theorem 4: approximate learning under product distributions, by skipping intervals."""
