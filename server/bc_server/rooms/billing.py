"""Billing a game: what it was as it began, and at its end the line to share and the game to go on to."""

from msgspec.structs import replace

from bc_server.engine.game import Game
from bc_server.loading.game_config import GameConfig
from bc_server.loading.mapfile import MapFile
from bc_server.loading.rulefile import Changes
from bc_server.rooms.menu_words import rules_on_offer
from bc_shared.billing import CHRONICLE, DAILY, HEIST, LESSON, Billing, Offer
from bc_shared.view import Ending

USUAL_RULES = "classic"
GAVE_UP = "gave up"

TODAYS_TOWN = Offer("today's daily town", {"map": DAILY})

# By the map that was won.
NEXT_MAP = {
    LESSON: Offer("a first heist", {"map": HEIST, "rules": "dusk"}),
    DAILY: Offer("the chronicle, a campaign of five nights", {"map": CHRONICLE}),
    CHRONICLE: TODAYS_TOWN,
    "trial-pen": Offer("the trial Close Quarters", {"map": "trial-quarters", "rules": USUAL_RULES}),
    "trial-quarters": Offer("the trial The Track", {"map": "trial-track", "rules": USUAL_RULES}),
    "trial-track": Offer("the trial The Gallery", {"map": "trial-gallery", "rules": USUAL_RULES}),
    "trial-gallery": Offer("the Queen in her crypt", {"map": "crypt", "rules": USUAL_RULES}),
}

# For each scenario, its presets from the gentlest to the hardest.
LADDERS = {
    "curfew": ("dusk", "curfew", "inquisition"),
    "ritual": ("fledgling", "classic", "crusade", "last-hours", "final-hour"),
    "queen": ("fledgling", "classic", "frenzy"),
    "minecart": ("skirmish", "classic"),
}


def opening_bill(source: MapFile, map_name: str, rules_name: str, switches: Changes) -> Billing:
    usual = GameConfig.of(source).rules if switches else {}
    variations = tuple(
        f"{switch.key}={name}"
        for switch in source.scenario.switches
        for name, (value, _) in switch.options.items()
        if switch.key in switches and value == switches[switch.key] != usual[switch.key]
    )
    par = source.par if rules_name == USUAL_RULES and not variations else None
    if rules_name == USUAL_RULES:  # on a map made for a preset, that is the preset
        rules_name = source.changes.get("base", USUAL_RULES)
    return Billing(map_name, rules_name, variations, source.day, par)


def billed(ending: Ending, bill: Billing | None, game: Game, tries: tuple[int, ...], helped: bool) -> Ending:
    """A save of version 1 may have no bill."""
    if bill is None:
        return ending
    own = tuple(
        {switch.key: switch.picked_by(seat.number, seat.loadout.choices) for switch in game.scenario.personal_choices}
        for seat in game.world.seats
    )
    bill = replace(bill, own=own, tries=tries, helped=helped and bill.map != LESSON, next=_next_game(bill, game))
    if bill.day and ending.score is not None:
        # Short enough for one row of a terminal, and it gives away nothing of the town.
        bill = replace(bill, share=f"Blood Chalice {bill.day}: {_outcome(game)}, score {ending.score}, {_party(bill)}")
    return replace(ending, billing=bill)


def daily_result(ending: Ending, game: Game) -> str:
    """For the table's board."""
    assert ending.billing
    return GAVE_UP if ending.score is None else f"{_outcome(game)}, {_party(ending.billing)}"


def _outcome(game: Game) -> str:
    world, chalice = game.world, game.scenario.chalice(game.world)
    assert chalice
    if world.outcome == "victory":
        return f"won on turn {world.turn}"
    return f"{world.outcome} at {chalice.blood}/{chalice.goal}"


def _party(bill: Billing) -> str:
    return f"lone {bill.own[0]['bloodline']}" if len(bill.own) == 1 else f"party of {len(bill.own)}"


def _next_game(bill: Billing, game: Game) -> Offer | None:
    won = game.world.outcome == "victory"
    if bill.goes_on or not (won or bill.map == LESSON):
        return None
    if bill.map in NEXT_MAP:
        return NEXT_MAP[bill.map]
    ladder = LADDERS.get(game.scenario.name, ())
    if bill.rules not in ladder:
        return None
    if bill.rules == ladder[-1]:
        return TODAYS_TOWN
    harder = ladder[ladder.index(bill.rules) + 1]
    title = rules_on_offer(game.scenario.name, {harder: ""})[harder].title
    return Offer(f"the same map, set to {title}", {"map": bill.map, "rules": harder})
