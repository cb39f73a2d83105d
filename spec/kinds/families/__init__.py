"""Classes of parametric families over the integers, and their certificates."""
