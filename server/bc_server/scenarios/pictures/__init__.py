"""Pictures for a client that draws tiles. docs/protocol.md says what their letters mean."""
