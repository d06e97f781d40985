"""The one mutable thing: the open document, its history, its fit and the selection."""
