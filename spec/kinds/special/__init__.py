"""Classes that formulas cannot write: all multiples, all progressions and all shuffle ideals."""
