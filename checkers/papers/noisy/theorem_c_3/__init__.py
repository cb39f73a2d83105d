"""Theorem C.3: one threshold of positive examples exists exactly when NC_n − n is bounded."""
