"""The house that the lesson is held in. All of it fits on the smallest usual screen."""

from msgspec.structs import replace

from bc_server.engine.maps import FLOOR, Map
from bc_shared.board import FAR, Board
from bc_shared.grid import Pos
from bc_shared.legend import Legend

LOCKED = "%"

HOUSE = Map(
    "The Lesson",
    "New here? Learn to play in five minutes, one small room at a time.",
    (
        "##########################",
        "#,3,,,,,,,,,#,,S#.....+.S#",
        "*,1,,,,,#,,,%,,S%.....####",
        "#,2,,,,,#,,,#,,S#.....+.S#",
        "#,4,,,,,,,,,#,,S#..C..####",
        "#################.....+.S#",
        "#.......#,,#.,,,#.....####",
        "#.......G,,%.,,$#.....+.S#",
        "#.......#,,#.,,,####%#####",
        "#.......####.,,,#........#",
        "#.......#########........#",
        "#.......#########........#",
        "#%###############........#",
        "#.#####.....#####G.......*",
        "#...............#........#",
        "#...............#........#",
        "#...R::::::::...#........#",
        "#...............%........#",
        "##########################",
    ),
)


def way_through_doors(house: Legend, start: Pos, end: Pos) -> str:
    """The steps by which a pupil is led. To anyone else a door is shut."""
    unlocked = Board(replace(house, tiles=house.tiles | {LOCKED: house.tiles[FLOOR]}))
    return unlocked.routes(start, FAR, until=(end,))[end]
