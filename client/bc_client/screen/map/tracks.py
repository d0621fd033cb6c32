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
    """Two rails on sleepers; a lesser track is drawn darker."""
    rail = "g" if rails == 2 else "-"
    across = (rail * 8, ".b...b..", ".b...b..", rail * 8)
    down = (f"{rail}{rail}bbbb{rail}{rail}", f"{rail}{rail}....{rail}{rail}") * 2
    if not set(joins) & set("NS"):
        return across
    if not set(joins) & set("WE"):
        return down
    # A corner or a junction: a rail runs along each side that the track does not leave by.
    west, east = (".." if side in joins else rail * 2 for side in "WE")
    north, south = (f"{rail * 2}....{rail * 2}" if side in joins else rail * 8 for side in "NS")
    return north, f"{west}.bb.{east}", f"{west}.bb.{east}", south
