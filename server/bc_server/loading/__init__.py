"""From the text that people write, maps and rule files, to a game that is ready to start."""
