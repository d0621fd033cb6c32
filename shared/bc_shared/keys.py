"""The keys that every game uses, which a scenario may therefore not give to an action or a standing order."""

ARROWS = {"up": "N", "down": "S", "left": "W", "right": "E"}
MOVES = ARROWS | dict(zip("wsadkjhl", "NSWENSWE", strict=True))
RESERVED = frozenset({*MOVES, "enter", "space", "backspace", "escape", *".xztTmpqR!?"})
