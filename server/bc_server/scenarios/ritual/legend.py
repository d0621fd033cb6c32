"""How the ritual looks and reads."""

from msgspec.structs import replace

from bc_server.scenarios.ritual import army, figures
from bc_server.scenarios.ritual.rules import REVIVAL_PRICE, REVIVAL_TURNS, Kind, Night, RitualRules
from bc_shared.keys import AUTOPILOT
from bc_shared.legend import Command, Look, Phrase

_CHALICE = "Step into it to pour in all the blood you carry."

TILES = {
    ".": Look("floor", ".", "floor", fancy="·"),
    "#": Look("wall", "#", "wall", touch="block"),
    "C": Look("chalice", "C", "gold", _CHALICE, "use", "pour", figure=figures.CHALICE, glow="gold"),
}

PHRASES = {
    "drink": Phrase("{actor} {drink|drinks} {amount} from {target}.", "red", flash="*", adds_up=True),
    "drain": Phrase("{actor} {drain|drains} him dry.", "red"),
    "heal": Phrase("The blood heals {amount} HP.", "green", adds_up=True),
    "pour": Phrase("{actor} {pour|pours} {amount} blood into the chalice.", "gold", flash="*"),
    "empty": Phrase("{actor} {have|has} no blood to pour."),
    "hit": Phrase("{actor} {hit|hits} {target} for {amount}.", flash="x", hurts=True),
    "kill": Phrase("{actor} {kill|kills} {target}.", flash="x"),
    "fell": Phrase("{actor} cuts down {target}.", "dim", "history", flash="x"),
    "plague": Phrase("{actor} kills {target}, who rises as a zombie.", "green", flash="x"),
    "death": Phrase("{actor} {are|is} slain, and {amount} blood is lost.", "alarm", flash="+"),
    "revive": Phrase("{actor} {rise|rises} again by the chalice, for {amount} of its blood.", "gold"),
    "unpaid": Phrase("{actor} no longer {have|has} the {amount} blood that {detail} costs.", "yellow"),
    "spent": Phrase("{actor} {strike|strikes} at nothing: someone was quicker.", "yellow"),
    "blocked": Phrase("{actor} {were|was} blocked by {target}; steps lost: {amount}.", "yellow"),
    "swapped": Phrase("A friend changes places with {actor}.", "dim"),
    "delayed": Phrase("{actor} had to give way to a friend; steps lost: {amount}.", "yellow"),
    "new-knight": Phrase("A Holy Knight Scout rides in.", "dim", "rumour"),
    "new-zombie": Phrase("A necromancer raises a zombie.", "dim", "rumour"),
    "new-peasant": Phrase("Immigration: a peasant moves in.", "dim", "rumour"),
    **army.PHRASES,
}

COMMANDS = (
    Command("hunt", AUTOPILOT, "hunting", "find and drink peasants until the party holds enough"),
    Command("chalice", "c", "going home", "go to the chalice and pour"),
    Command("explore", "o", "exploring", "search the streets until someone is found"),
    Command("rest", "r", "resting", "keep out of harm until healed"),
    Command("go", "g", "travelling", "walk to a tile", aimed=True),
)


def with_numbers(look: Look, kind: Kind, rules: RitualRules) -> Look:
    strikes = kind.move if rules.npc_strikes == "every-step" and look.touch != "pass" else 1
    return replace(look, hp=kind.hp, attack=kind.attack, strikes=strikes, move=kind.move, vision=kind.vision)


def looks(rules: RitualRules) -> dict[str, Look]:
    friend = "A friend. Walk into one who stands still and you swap."
    prey = f"Step into him to drink: 1 blood a step, {rules.peasant.blood} in all."
    knight = f"The army's scout. Hunts you and zombies. Hits for {rules.knight.attack}; has {rules.knight.hp} HP."
    zombie = f"Hits for {rules.zombie.attack}. Those it kills rise too. Step into it to strike."
    plain = (
        Look("vampire", "@", "magenta", friend, figure=figures.VAMPIRE),
        Look("peasant", "P", "yellow", prey, "drink", "drink", figure=figures.PEASANT),
        Look("knight", "K", "cyan", knight, "blow", "strike", figure=figures.KNIGHT),
        Look("zombie", "Z", "green", zombie, "blow", "strike", figure=figures.ZOMBIE),
    )
    return {look.name: with_numbers(look, getattr(rules, look.name), rules) for look in plain} | {"army": army.LOOK}


def story(rules: RitualRules) -> tuple[str, ...]:
    return (
        "Two days ago you found a chalice that can put out the sun for ever. "
        f"Its ritual takes a sacrifice of {rules.goal} blood, and the townsfolk have it.",
        "But the Order knows. Its knights are only scouts: its army reaches the town at dawn, and will kill you "
        "wherever you hide. And something in the graveyard is spoiling the stock.",
    )


def help_text(rules: RitualRules) -> tuple[str, ...]:
    rising = f"you rise by the chalice {REVIVAL_TURNS} turns later, for up to {REVIVAL_PRICE} of its blood"
    death = {"never": "you watch as a ghost", "party": f"while a friend lives {rising}", "always": rising}[
        rules.revival
    ]
    return (
        f"Pour {rules.goal} blood into the chalice by the end of turn {rules.dawn}, when the army comes. "
        f"Everyone plans up to {rules.vampire.move} steps and all move at once; then the town moves. "
        "A blow ends your turn.",
        "You heal 1 HP a turn, and blood drunk while hurt heals you instead of being carried. "
        f"If you die your blood is lost, and {death}.",
    )


def epilogue(night: Night) -> tuple[str, str]:
    short = night.rules.goal - night.state.poured
    if night.outcome == "victory":
        spare = night.rules.dawn - night.turn
        when = f"with the army still {spare} turns away" if spare > 1 else "with the army at the gates"
        return "Victory", f"The chalice brims {when}. The sun goes out like a pinched wick, and no dawn will ever come."
    if night.outcome == "dawn":
        return "Dawn", (
            f"The Order's army marches in with the sun, and the chalice is {short} short. "
            "They search every cellar and every tomb. By breakfast you are ash."
        )
    return ("Slain", f"The last of you falls on turn {night.turn}. The chalice waits in the dark, {short} short.")
