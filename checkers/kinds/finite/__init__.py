"""NC_n of a class that lists its members."""
