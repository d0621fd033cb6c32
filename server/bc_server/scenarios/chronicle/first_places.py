"""The chronicle as release 1.1 played it, with five fixed places. It is kept for the runs and nights stored then."""

from collections.abc import Mapping
from typing import Any

from bc_server.scenarios.chronicle.places import CRYPT, Place, Road
from bc_server.scenarios.chronicle.rules import Words
from bc_server.scenarios.curfew.content import CARRION, WATCHES, Enemy
from bc_server.scenarios.curfew.minds import STALKS, TRACKS
from bc_shared.legend import Look

# In the order in which format 1 shuffled them, since it stored no offers.
DECK = (
    *("dread", "riposte", "leech", "second-blood", "heartbeat", "shadow", "light-foot", "grave-call"),
    *("silent-drain", "old-blood", "sweet-venom", "carrion", "long-fang", "heart-eater"),
)

# Their numbers are keys of the rules.
PRIEST = Enemy(
    id="priest",
    mind=STALKS,
    nature=(WATCHES,),
    about="Slow, but he cannot be ambushed or entranced.",
    look=Look("priest", "T", "white", figure=("..ss.y", ".###yy", ".####y", "######")),
    dead=2,
)
HOUND = Enemy(
    id="hound",
    mind=TRACKS,
    nature=(CARRION,),
    about="Scents you within {kind.vision} steps. If it bites, it bays: alarm +{rules.bay}.",
    look=Look("hound", "h", "orange", figure=("......", "#...##", ".####.", ".#..#.")),
    dead=28,
)

_IN_TOWN: Mapping[str, Any] = {
    "curfew": True,
    "revival": "party",
    "party_positions": True,
    "refill": 6,
    "arrivals": 2,
    "alarm": {"vanguard_turns": 0},
    "knight": {"attack": 3, "move": 4},
    "peasant": {"vision": 3},
    "quota": {"small_town": 1, "large_town": 9999},  # so that a town's size changes nothing
}

HAMLET = Place(
    "hamlet",
    Words(
        "Ashby",
        "You have stolen the chalice that can put out the sun. It must be fed five nights running, and the Order's "
        "army is five days behind you.",
        "Few live here and nobody moves in. Wait for the bitten to refill, or kill, and be remembered.",
        "The chalice is warm, and Ashby will call it a bad dream.",
        "take two sips from each, and come back once they have refilled.",
    ),
    "first-chronicle/hamlet",
    dawn=30,
    goal=(10, 16, 22, 26),
    townsfolk=(8, 12, 15, 18),
    rules=(_IN_TOWN, {"events": {"knight": 1, "zombie": 2, "peasant": 0}, "arrivals": 5}),
)
MARKET = Place(
    "market",
    Words(
        "Marlow Fair",
        "The army is four days behind. In Marlow it is the night of the masks.",
        "Peasants take you for a reveller, but cry out if they see another bitten. Squads bring hounds.",
        "The fiddlers play on, and several dancers are sitting this one out.",
        "work the back yards, where they walk alone. Of a pair, only the first bite is seen.",
    ),
    "first-chronicle/market",
    dawn=40,
    goal=(15, 25, 34, 41),
    townsfolk=(20, 24, 28, 32),
    rules=(
        _IN_TOWN,
        {
            "twist": "fair",
            "peasant": {"vision": 4},
            "events": {"knight": 40, "zombie": 20, "peasant": 40},
            "posted": {"squad_hounds": 1},
        },
    ),
)
PLAGUE_TOWN = Place(
    "plague",
    Words(
        "Saint Orrin",
        "The army is three days behind. Saint Orrin has shut its gates on the plague.",
        "Nobody heeds a scream here, and nobody recovers: whoever you spare rises as a zombie.",
        "One more sickness in Saint Orrin goes unnoticed.",
        "outrun the plague: feed far from those you spared, and drain if you must.",
    ),
    "first-chronicle/plague",
    dawn=40,
    goal=(15, 27, 37, 47),
    townsfolk=(22, 28, 34, 40),
    rules=(
        _IN_TOWN,
        {
            "twist": "plague",
            "refill": 9999,
            "events": {"knight": 20, "zombie": 40, "peasant": 40},
            "alarm": {"drained": 0},
            "posted": {"hounds": 1, "squad_hounds": 1},
        },
    ),
)
GARRISON = Place(
    "garrison",
    Words(
        "Fort Vigil",
        "The army is three days behind, and Fort Vigil is its own house.",
        "Peasants are few, and each knight holds 3 blood: hunt the hunters. No priest can be ambushed.",
        "At the morning muster, the sergeant reads out names that nobody answers.",
        "seek the knights out. Wait round a corner, or let one see you and follow.",
    ),
    "first-chronicle/garrison",
    dawn=40,
    goal=(19, 32, 42, 52),
    townsfolk=(4, 6, 8, 10),
    rules=(
        _IN_TOWN,
        {
            "twist": "garrison",
            "knight": {"blood": 3},
            "events": {"knight": 1, "zombie": 0, "peasant": 0},
            "arrivals": 4,
            "posted": {"priests": 2, "knights": 4},
        },
    ),
)
QUEENS_CRYPT = Place(
    "crypt",
    Words(
        "The Queen's Crypt",
        "The army is two days behind. The chalice wants older blood now: the Legged Queen's.",
        "Her legs are plated, and her brain mends them. Kill it, then herd her along the track past the bombs.",
        "The chalice takes her blood, and turns black.",
        "run straight for the brain. Then stand behind her, and light a bomb on each side.",
    ),
    "chronicle/crypt",
    dawn=36,
    goal=(27, 24, 21, 18),  # her 30 blood leaves 3 spare for each,
    rules=({"stomper": True, "spoils": "chalice", "vampire": {"blood": 3}},),
    scenario=CRYPT,
)
CITY = Place(
    "city",
    Words(
        "The City",
        "The last night. Fill the chalice once more, and the sun never rises.",
        "The army marches in from the east, street by street. Feed there first, and fall back before it.",
        "The chalice brims, and the sun goes out like a pinched wick. The army waits for a dawn that never comes.",
        "feed in the east before the army takes it, and save the streets near home for last.",
    ),
    "city",
    dawn=60,
    goal=(46, 86, 119, 149),
    townsfolk=(22, 26, 30, 34),
    rules=(
        _IN_TOWN,
        {"twist": "siege", "alarm": {"vanguard_turns": 10}, "posted": {"priests": 2, "hounds": 1, "squad_hounds": 1}},
    ),
)

# For each night; the first is taken unless the party votes for another.
ROADS = (
    (Road("lane", "The lane", "", HAMLET),),
    (
        Road("fen", "The fen", "No extra turns, but nobody sees you come.", MARKET),
        Road(
            "high-road",
            "The high road",
            "5 more turns, but two hounds are out for you.",
            MARKET,
            5,
            ({"posted": {"hounds": 2}},),
        ),
    ),
    (
        Road("plague", "The plague town", "Saint Orrin: kill unheard, or spare them to rise.", PLAGUE_TOWN),
        Road("garrison", "The garrison", "Fort Vigil: live on knights, and beware the priests.", GARRISON),
    ),
    (
        Road(
            "ossuary",
            "The ossuary",
            "No Slayer, and rats on the way: 2 more blood each.",
            QUEENS_CRYPT,
            0,
            ({"slayer": False, "vampire": {"blood": 5}},),
        ),
        Road(
            "stair",
            "The great stair",
            "3 more turns, but the Slayer hunts you. Only a bomb kills him.",
            QUEENS_CRYPT,
            3,
            ({"slayer_wakes": "at-once"},),
        ),
    ),
    (
        Road("gate", "The west gate", "The whole night, against all that they remember.", CITY),
        Road(
            "sewers",
            "The sewers",
            "4 fewer turns, but half the alarm, and one priest fewer.",
            CITY,
            -4,
            ({"posted": {"priests": 1}},),
            forgets_half=True,
        ),
    ),
)
PLACES = {road.place.id: road.place for roads in ROADS for road in roads}
