"""The house that the lesson is held in. All of it fits on the smallest usual screen."""

from collections import deque

from bc_server.engine.maps import WALL, Map
from bc_shared.grid import Pos, beside, letters_between

DOOR = "+"

HOUSE = Map(
    "The Lesson",
    "New here? Learn to play in five minutes, one small room at a time.",
    (
        "#########################",
        "#.3.........#...........#",
        "#.1.....#...+...........#",
        "#.2.....#...#...........#",
        "#.4.........#...........#",
        "####################+####",
        "#........#.....#........#",
        "#........+.....#........#",
        "#........#.....#...C....#",
        "#####....#.....#........#",
        "#........#.....#........#",
        "####+################+###",
        "#.....#.#.......#.#.....#",
        "#.....#.#.......#.#.....#",
        "#.....+.#..###..#.+.....#",
        "#.....#...........#.....#",
        "#.....#...........#.....#",
        "#########################",
    ),
)


def way_through_doors(start: Pos, end: Pos) -> str:
    """The steps by which a pupil is led. To anyone else a door is shut."""
    ways, queue = {start: ""}, deque([start])
    while end not in ways:
        at = queue.popleft()
        for to in beside(at):
            if to not in ways and HOUSE.glyph(to) not in (WALL, "C"):
                ways[to] = ways[at] + letters_between(at, to)
                queue.append(to)
    return ways[end]
