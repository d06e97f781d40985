"""Tables: columns, cells as typed, kinds and roles."""
