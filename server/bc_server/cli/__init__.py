"""The commands bc-server, bc-map and bc-sim."""
