"""The claims of “Generation from Noisy Examples”."""
