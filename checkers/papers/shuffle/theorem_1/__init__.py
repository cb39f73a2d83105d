"""Theorem 1: approximate learning when letters are i.i.d."""
