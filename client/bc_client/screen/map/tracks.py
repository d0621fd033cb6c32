"""Tracks, drawn to join their neighbours. `joins` holds compass letters, in the order N, S, W, E."""

from functools import cache

from bc_shared.legend import Figure

_JOINS = ("NS", "NW", "NE", "SW", "SE", "NSW", "NSE", "NWE", "SWE", "NSWE", "N", "S")
_LINES = {1: "│┘└┐┌┤├┴┬┼││─", 2: "║╝╚╗╔╣╠╩╦╬║║═"}  # for each of those, and last for the rest


def track_glyphs(rails: int, joins: str) -> tuple[str, str]:
    """The two cells of a square tile."""
    lines = _LINES[rails]
    if joins not in _JOINS:
        return lines[-1], lines[-1]
    return lines[_JOINS.index(joins)], lines[-1] if "E" in joins else " "


@cache
def track_figure(rails: int, joins: str) -> Figure:
    """Two rails on sleepers; a lesser track is darker, and has gaps."""
    rail = "g" if rails == 2 else "-"
    length, sleeper, between = rail * 8, f"{rail * 2}bbbb{rail * 2}", f"{rail * 2}....{rail * 2}"
    across, down = (length, ".b...b..", ".b...b..", length), (sleeper, between, sleeper, between)
    if rails == 1:
        across, down = (f"{rail * 7}.", *across[1:3], f"{rail * 3}.{rail * 4}"), (*down[:3], f"{rail * 2}......")
    if not set(joins) & set("NS"):
        return across
    if not set(joins) & set("WE"):
        return down
    # A corner or a junction: a rail runs along each side that the track does not leave by.
    west, east = (".." if side in joins else rail * 2 for side in "WE")
    north, south = (f"{rail * 2}....{rail * 2}" if side in joins else rail * 8 for side in "NS")
    return north, f"{west}.bb.{east}", f"{west}.bb.{east}", south
