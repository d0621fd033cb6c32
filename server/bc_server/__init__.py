"""The authoritative side: rules, bots, rooms and the network."""
