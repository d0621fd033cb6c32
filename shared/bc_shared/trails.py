"""A trail is how a thing came to its tile this turn, such as "EE/.N".

It holds one character a beat: a direction, or "." for standing still. "/" starts the turn's
next scene; everything in one scene moves before anything in the next.
"""

from functools import lru_cache

from bc_shared.grid import PAUSE, Pos

CUT = "/"


@lru_cache(maxsize=4096)
def displacement(trail: str) -> Pos:
    return trail.count("E") - trail.count("W"), trail.count("S") - trail.count("N")


@lru_cache(maxsize=4096)
def extended(trail: str, scene: int, beat: int, letters: str) -> str:
    """Add steps that begin at `beat` of `scene`, or as soon after as the trail allows."""
    trail += CUT * (scene - trail.count(CUT))
    if beat:
        trail += PAUSE * (beat - (len(trail) - 1 - trail.rfind(CUT)))
    return trail + letters


def position_at(trail: str, end: Pos, scene: int, beat: int) -> Pos:
    """Where the thing stood once `beat` beats of `scene` had passed."""
    later = trail.split(CUT)[scene:]
    dx, dy = displacement("".join([later[0][beat:], *later[1:]])) if later else (0, 0)
    return end[0] - dx, end[1] - dy
