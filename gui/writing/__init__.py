"""The lesson editor, in which a teacher writes a lesson beside the window that it is about."""
