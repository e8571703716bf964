"""What the arena asks of the solver. It asks through the library alone."""
