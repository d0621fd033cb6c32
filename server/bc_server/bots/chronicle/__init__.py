"""Bots and standing orders for the chronicle."""
