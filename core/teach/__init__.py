"""Teaching with a tree: practice, lessons, worksheets and the journal."""
