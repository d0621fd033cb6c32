"""How the chronicle's nights look and read, besides what Curfew and the Queen bring."""

from collections.abc import Iterator

from msgspec.structs import replace

from bc_server.bots.chronicle import traits as t
from bc_server.bots.chronicle.street import FRONT
from bc_server.scenarios.chronicle.gifts import GIFTS, RICH_BLOOD
from bc_server.scenarios.chronicle.places import PLACES
from bc_server.scenarios.chronicle.rules import ALARM_A_DEATH, NIGHTS, NightRules, Tale
from bc_server.scenarios.ritual.figures import KNIGHT
from bc_shared.legend import Look, Phrase

PHRASES = {
    "witnessed": Phrase("Someone sees the bite! Alarm +{amount}.", "orange", flash="!"),
    "rises": Phrase("The plague takes {actor}, who rises as a zombie.", "green", flash="x"),
    "bays": Phrase("A hound bays! Alarm +{amount}.", "orange", flash="!"),
    "army-enters": Phrase("The east gate falls. The army is in the city, and marching west.", "alarm"),
    "speared": Phrase("The army's spears find {target}, for {amount}.", flash="x", hurts=True),
}

_HOUND = ("......", "#...##", ".####.", ".#..#.")
_PRIEST = ("..ss.y", ".###yy", ".####y", "######")


def title(tale: Tale) -> str:
    return f"Night {tale.night}: {PLACES[tale.place].name}"


def story(tale: Tale) -> tuple[str, ...]:
    return PLACES[tale.place].story, PLACES[tale.place].twist


def forfeit(tale: Tale) -> str:
    return "That loses the whole chronicle." if tale.is_last else "It counts as a lost night."


def help_text(tale: Tale, *, in_the_crypt: bool = False) -> Iterator[str]:
    yield f"TONIGHT: {PLACES[tale.place].twist}"
    if not tale.is_last:
        yield (
            f"THE CHRONICLE: this is night {tale.night} of {NIGHTS}. Blood beyond the goal, poured or carried, buys "
            f"gifts. Each peasant killed adds {ALARM_A_DEATH} to the last night's alarm."
        )
    for gift in (GIFTS[id_] for id_ in tale.gifts):
        if gift.in_the_crypt or not in_the_crypt:
            yield f"{gift.name.upper()}: {gift.about}"


def looks(rules: NightRules, usual: dict[str, Look]) -> dict[str, Look]:
    """Only of what this night can hold, so that help explains no more."""
    posted, hound, priest = rules.posted, rules.hound, rules.priest
    added = {
        t.HEARTBEAT: Look(
            "heartbeat", "*", "red", f"Your first sip from this peasant gives {RICH_BLOOD} more.", fancy="♥", layer=0
        )
    }
    if posted.hounds or posted.squad_hounds:
        about = f"Scents you within {hound.vision} steps. If it bites, it bays: alarm +{rules.bay}."
        added["hound"] = Look(
            "hound", "h", "orange", about, "blow", "strike",
            hp=hound.hp, attack=hound.attack, move=hound.move, vision=hound.vision, figure=_HOUND,
        )  # fmt: skip
    if posted.priests:
        added["priest"] = Look(
            "priest", "T", "white", "Slow, but he cannot be ambushed or entranced.", "blow", "strike",
            hp=priest.hp, attack=priest.attack, move=priest.move, vision=priest.vision, figure=_PRIEST,
        )  # fmt: skip
    if rules.twist == t.SIEGE:
        about = f"The army reaches here this turn. End it here or further east, and lose {rules.siege.damage} HP."
        added[FRONT] = Look("army's front", "K", "white", about, layer=0, attack=rules.siege.damage, figure=KNIGHT)
    elif rules.twist == t.FAIR:
        about = f"He takes you for a reveller. If he sees another bitten: alarm +{rules.witnessed}."
        added["peasant"] = replace(usual["peasant"], about=about)
    elif rules.twist == t.PLAGUE:
        added["peasant"] = replace(usual["peasant"], about="Drain him unheard, or spare him and he will rise.")
        added["peasant:swooned"] = replace(usual["peasant:swooned"], about="He has the plague, and will not refill.")
    elif rules.twist == t.GARRISON:
        about = f"Not watching you: one blow kills him, for {rules.knight.blood} blood."
        added["knight:unaware"] = replace(usual["knight:unaware"], about=about)
    return usual | added
