"""--plain: the game in short sentences and typed commands, for screen readers."""
