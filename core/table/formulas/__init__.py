"""Computed columns. A formula is parsed, planned against the columns, and worked out on arrays.

It is never run as code.
"""
