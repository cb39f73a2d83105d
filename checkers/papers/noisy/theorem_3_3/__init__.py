"""Theorem 3.3: a threshold for each noise level n exists exactly when every NC_n is finite."""
