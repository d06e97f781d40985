"""The search's inner loops, in the subset of Python that Numba compiles.

The same source runs interpreted until `core.tree.engine` has the compiled form ready.
Kernels allocate nothing: all their memory is in `state.Search`.
"""
