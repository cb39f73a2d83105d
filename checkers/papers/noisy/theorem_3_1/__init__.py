"""Theorem 3.1: one threshold for all noise exists exactly when the core is infinite."""
