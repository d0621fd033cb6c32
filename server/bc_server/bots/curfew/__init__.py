"""Bots and standing orders for Curfew."""
