"""The Data tab: the whole table, and the selected column beside it."""
