"""Sets of points that may be infinite, and the arithmetic on them."""
