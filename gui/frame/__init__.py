"""What every part of the window is built on: views, panes, pages and commands."""
