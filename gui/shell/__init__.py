"""The window around the panes: where they stand, the toolbar, the menus and presenting."""
