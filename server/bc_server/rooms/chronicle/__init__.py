"""The chronicle at a table: what it remembers, and the lobby between its nights."""
