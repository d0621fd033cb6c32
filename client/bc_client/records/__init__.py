"""What the client remembers of its player's past games."""
