"""What the keys do just now. One mode is in charge at a time."""
