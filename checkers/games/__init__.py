"""Games between a generator and an adversary, for a user to watch."""
