"""The Splits tab: why this question, and what if another."""
