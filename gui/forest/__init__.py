"""The Forest tab."""
