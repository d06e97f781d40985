"""Many trees, and the straight line that they are compared with."""
