"""Curfew: the ritual, in a town that is on its guard."""
