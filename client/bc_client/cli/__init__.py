"""The commands bc-client, bc-play and bc-replay."""
