"""The pane that reads the selected nodes."""
