"""Engines for NC_n, and the notions of generatability that follow from it."""
