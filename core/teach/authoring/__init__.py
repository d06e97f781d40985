"""Writing a lesson in the window: the draft, its history, and what it takes from the workspace."""
