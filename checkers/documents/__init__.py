"""Saved files, and their replay from the definitions. Replay trusts nothing in the file.

A judgement here is about the file: it holds if what the file says is confirmed, is violated if it
is not so, and is vacuous if it could be neither confirmed nor contradicted.
"""
