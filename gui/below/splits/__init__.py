"""The Splits page: why this question, and what if another."""
