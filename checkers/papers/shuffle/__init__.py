"""The claims of the appendix of “Learning Shuffle Ideals Under Restricted Distributions”."""
