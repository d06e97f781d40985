"""Growing and reading a decision tree."""
