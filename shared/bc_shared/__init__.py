"""What crosses the wire, and the few tools both sides need."""
