"""The main game: fill the chalice before dawn."""
