"""The keys that every game uses, which a scenario may therefore not give to an action or a standing order."""

ARROWS = {"up": "N", "down": "S", "left": "W", "right": "E"}
MOVES = ARROWS | dict(zip("wsadkjhl8246", "NSWENSWENSWE", strict=True))  # the digits are the keypad's arrows
RESERVED = frozenset({*MOVES, "enter", "space", "backspace", "escape", *".xztTmpqRBDyn!?1379"})
AUTOPILOT = "A"  # the key of a standing order that fights
BOARD = "D"  # opens the table's board for the daily town
