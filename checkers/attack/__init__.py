"""Games between a generator and an adversary: the adversaries, and the judge of an attack."""
