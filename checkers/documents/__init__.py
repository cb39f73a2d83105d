"""Saved files, and their replay from the definitions. Replay uses no solver and trusts nothing.

A judgement here is about the file: it holds if what the file says is confirmed, is violated if it
is not so, and is vacuous if it could be neither confirmed nor contradicted.
"""
