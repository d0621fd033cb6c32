"""Tables and their games, as state machines: an input and the time go in, effects come out."""
