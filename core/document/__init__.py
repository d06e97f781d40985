"""All that is saved, and every way to change it."""
