"""Formulas of linear integer arithmetic: the tree, and all that reads, rewrites or decides it."""
