"""What `make app`, `make installer` and `make wheels` run. None of it ships."""
