"""The search for the tree that makes the fewest mistakes with so many leaves.

A set of rows is a Python integer with a bit for each. Nothing here is compiled, so nothing waits.
"""
