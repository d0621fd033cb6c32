"""Towns built from a seed."""
