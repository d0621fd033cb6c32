"""The lesson: Curfew taught by doing, a room at a time."""
