"""NC_n and the notions of all multiples, all progressions and all shuffle ideals."""
