"""The tree's picture: measuring, placing, painting and handling it."""
