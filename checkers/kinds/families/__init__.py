"""NC_n and the notions of a class of families. Z3 finds and bounds, and the spec checks."""
