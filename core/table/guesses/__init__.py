"""Every guess about a table that is opened, pasted or first typed: kinds, roles and rows."""
