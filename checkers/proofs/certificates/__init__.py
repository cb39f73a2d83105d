"""Lean proofs of NC_n for one class. See docs/lean.md.

The statement comes from `written`, `tables` and `printing`, which are trusted. Everything else here
only searches for a proof, which Lean checks.
"""
