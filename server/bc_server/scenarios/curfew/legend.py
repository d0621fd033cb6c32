"""How Curfew looks and reads."""

from msgspec.structs import replace

from bc_server.scenarios.curfew.rules import TownRules
from bc_server.scenarios.ritual.figures import LYING
from bc_server.scenarios.ritual.rules import REVIVAL_TURNS
from bc_shared.legend import Command, Look, Phrase

PHRASES = {
    "new-knight": Phrase("A knight joins the watch.", "dim", "history"),
    "new-zombie": Phrase("A grave opens somewhere.", "dim", "history"),
    "new-peasant": Phrase("Someone breaks curfew.", "dim", "history"),
    "spotted": Phrase("{actor} {are|is} seen! Alarm +{amount}.", "orange", flash="!"),
    "scream": Phrase("A scream, as {actor} {drain|drains} him. Alarm +{amount}.", "orange"),
    "hush": Phrase("Nobody hears."),
    "squad": Phrase("Horns! A squad of {amount} rides in, making for the last cry.", "alarm"),
    "squad-at-lair": Phrase("Horns! A squad of {amount} rides in, making for your chalice.", "alarm"),
    "vanguard": Phrase("The army's vanguard is here, hunting for your chalice. Alarm +{amount} a turn.", "alarm"),
    "drums": Phrase("Drums in the streets. Alarm +{amount}.", "orange", "rumour"),
    "ambush": Phrase("Ambush! {actor} {kill|kills} {target} at one blow.", "green", flash="x"),
    "astray": Phrase("{actor} {were|was} not where the plan expected; steps lost: {amount}.", "yellow"),
    "gift-blood": Phrase("{detail}: {amount} more blood.", "red", adds_up=True),
    "give": Phrase("{actor} {hand|hands} {amount} blood to {target}.", "red", flash="*"),
    "not-given": Phrase("{actor} had no blood to give, or no friend at hand.", "yellow"),
    "raise": Phrase("{actor} {raise|raises} {target} from the grave.", "gold", flash="+"),
}

GRAVE = Look("grave", "+", "gold", "End a move on or beside it to raise your friend at once.", fancy="†", layer=0)

STORY = (
    "The chalice can put out the sun, if you fill it before the Order's army arrives at dawn. "
    "But the town has heard of you, and is under curfew.",
    "Sip and spare. Stay out of sight. Strike those who look away.",
)

COMMANDS = (
    Command("hunt", "tab", "travelling", "walk until a target is in reach"),
    Command("chalice", "c", "going home", "go to the chalice and pour"),
    Command("explore", "o", "exploring", "search the streets until someone is found"),
    Command("rest", "r", "resting", "keep out of sight until healed"),
    Command("go", "g", "travelling", "walk to a tile", aimed=True),
)


def looks(rules: TownRules, usual: dict[str, Look]) -> dict[str, Look]:
    alarm = rules.alarm
    sips = f"Each step into him is one sip, and he swoons. His last kills: alarm +{alarm.drained}."
    peasant = replace(usual["peasant"], about=sips)
    swoon = f"He neither sees nor moves, and regains 1 blood every {rules.refill} turns."
    return usual | {
        "vampire": replace(usual["vampire"], about="A friend. Beside one, e hands over your blood."),
        "peasant": peasant,
        "peasant:swooned": replace(
            peasant, name="swooner", glyph="p", tone="beige", about=swoon, figure=LYING, move=0, vision=0
        ),
        "watched": Look(
            "watched tile", "", "yellow", f"End a turn here and you are seen: alarm +{alarm.seen}.", tint="watched"
        ),
        "reach": Look("tile in reach", "", "red", "End a turn here and an enemy can strike you.", tint="danger"),
        "cry": Look("last cry", "?", "orange", "Knights who heard it, and the next squad, make for here.", layer=0),
        "grave": GRAVE,
    }


def help_text(rules: TownRules) -> tuple[str, ...]:
    alarm = rules.alarm
    death = {
        "never": "",
        "party": f", or you rise by the chalice in {REVIVAL_TURNS} turns while one lives",
        "always": f", or you rise by the chalice in {REVIVAL_TURNS} turns",
    }[rules.revival]
    turns = min(alarm.vanguard_turns, rules.dawn)
    vanguard = (
        f" The vanguard adds {alarm.vanguard} on each of the last {turns} turns, and hunts the chalice."
        if alarm.vanguard and alarm.vanguard_turns
        else ""
    )
    return (
        f"WIN: fill the chalice by the end of turn {rules.dawn}. Plan {rules.vampire.move} steps, read the "
        "line that says what they will do, and press Enter. Then the town moves.",
        f"SIP AND SPARE: a bitten peasant swoons, and slowly refills. His last sip kills: alarm +{alarm.drained}, "
        "unless he is in mist or in a trance.",
        f"STAY UNSEEN: walls blind peasants and knights. Ending a turn on a watched tile is alarm +{alarm.seen}, "
        f"and knights come to look. Crossing one is free. At {alarm.limit}, {alarm.squad} more knights ride in, "
        f"and the count starts again.{vanguard}",
        "AMBUSH: one blow kills a knight who is not watching you (k). One who is (K) fights back. "
        "Zombies sense through walls and spoil your peasants, but raise no alarm.",
        f"POWER: f spends {rules.powers.cost} carried blood. You heal 1 HP a turn, and blood drunk while hurt heals "
        "you instead of being carried.",
        f"DEATH: your blood is lost. A friend can raise you at your grave{death}.",
    )
