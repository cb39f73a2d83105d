"""The claim type, the ways to search for counterexamples, and the claims of each paper."""
