"""Reading table files, and writing tables as CSV or for the clipboard."""
