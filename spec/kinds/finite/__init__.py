"""Finite classes: their Venn regions, their dimension by brute force, and their certificates."""
