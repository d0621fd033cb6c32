"""What makes each of the chronicle's towns differ from the rest."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.world import Stage
from bc_server.scenarios.chronicle.rules import NightRules, TownNight
from bc_server.scenarios.curfew.alarm import cry_out, is_seen
from bc_server.scenarios.curfew.content import GUARDS, PREY, UNAWARE, Looks, Stakes, Twist
from bc_server.scenarios.curfew.contents import kinds
from bc_server.scenarios.ritual.figures import KNIGHT
from bc_server.scenarios.ritual.npcs import arrive
from bc_server.scenarios.ritual.vampires import wound
from bc_shared.board import FAR
from bc_shared.grid import Pos
from bc_shared.legend import Look, Phrase
from bc_shared.view import Mark, Thing


class Fair(Twist):
    id = "fair"
    phrases = {"witnessed": Phrase("Someone sees the bite! Alarm +{amount}.", "orange", flash="!")}
    causes = {"witnessed": "from bites that were seen"}

    def fools(self, kind: str) -> bool:
        return kind == "peasant"

    def before_bite(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        others, alarm = (npc for npc in night.creatures.of_kind("peasant") if npc is not peasant), night.rules.witnessed
        if night.state.bitten.get(peasant.id) != night.turn and is_seen(night, peasant.pos, others):
            night.tell("witnessed", vampire, amount=alarm, public=True)
            night.foretell("witnessed", f"The bite is seen: alarm +{alarm}.", "red")
            cry_out(night, "witnessed", alarm, peasant.pos)
        night.state.bitten[peasant.id] = night.turn

    def turn_opens(self, night: TownNight) -> None:
        night.state.bitten = {}

    def looks(self, rules: NightRules, usual: Looks) -> Looks:
        about = f"He takes you for a reveller. If he sees another bitten: alarm +{rules.witnessed}."
        return {"peasant": replace(usual["peasant"], about=about)}

    def caption(self, night: TownNight, you: Thing | None, npc: Thing, seen: Sequence[Thing]) -> str:
        if npc.kind != "peasant":
            return ""
        others = (night.creatures.by_id[each.id] for each in seen if each.kind == npc.kind and each.id != npc.id)
        return "in view" if is_seen(night, npc.pos, others) else "alone"


class Plague(Twist):
    id = "plague"
    phrases = {"rises": Phrase("The plague takes {actor}, who rises as a zombie.", "green", flash="x")}

    def bitten(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        night.state.rising_on.setdefault(peasant.id, night.turn + night.rules.sickness)

    def town_has_moved(self, night: TownNight) -> None:
        rising_on = night.state.rising_on
        for id_, turn in list(rising_on.items()):
            sick = night.creatures.by_id.get(id_)
            if sick is None or turn <= night.turn:
                del rising_on[id_]
            if sick and turn <= night.turn:
                night.tell("rises", sick)
                night.remove(sick)
                arrive(night, "zombie", sick.pos)

    def looks(self, rules: NightRules, usual: Looks) -> Looks:
        sick = [kind for kind in usual if kind.endswith(":swooned")]
        return {
            "peasant": replace(usual["peasant"], about="Drain him unheard, or spare him and he will rise."),
            **{kind: replace(usual[kind], about="He has the plague, and will not refill.") for kind in sick},
        }

    def caption(self, night: TownNight, you: Thing | None, npc: Thing, seen: Sequence[Thing]) -> str:
        return f"rises in {turn - night.turn + 1}" if (turn := night.state.rising_on.get(npc.id)) else ""

    def foresee(self, dry: DryRun) -> None:
        if dry.state.rising_on.keys() & dry.creatures.by_id.keys():
            dry.foretell("sickens", "He will rise as a zombie.", "yellow")

    def worth(self, dry: DryRun, stakes: Stakes) -> float:
        return -8 * len(dry.state.rising_on.keys() & dry.creatures.by_id.keys())


class Garrison(Twist):
    """Its place's rules do the rest."""

    id = "garrison"
    lures = {GUARDS: 2.5}

    def looks(self, rules: NightRules, usual: Looks) -> Looks:
        about = f"Not watching you: one blow kills him, for {rules.knight.blood} blood."
        return {f"knight:{UNAWARE}": replace(usual[f"knight:{UNAWARE}"], about=about)}


def _front(stage: Stage[NightRules], turn: int) -> int:
    """The westmost column that the army will hold by the end of that turn."""
    siege, east_wall = stage.rules.siege, stage.board.width - 1
    if turn <= siege.begins:
        return FAR
    marched = (east_wall - siege.last_column) * (turn - siege.begins)
    return east_wall - -(-marched // max(1, stage.rules.dawn - siege.begins))


@lru_cache(maxsize=16)
def _overrun(stage: Stage[NightRules], turn: int) -> dict[Pos, int]:
    board = stage.board
    tiles = ((x, y) for x in range(_front(stage, turn), board.width) for y in range(board.height))
    return dict.fromkeys(filter(board.walkable, tiles), stage.rules.siege.damage)


class Siege(Twist):
    id, pace = "siege", 1.5  # columns a turn that a bot allows for
    phrases = {
        "army-enters": Phrase("The east gate falls. The army is in the city, and marching west.", "alarm"),
        "speared": Phrase("The army's spears find {target}, for {amount}.", flash="x", hurts=True),
    }

    def hazards(self, stage: Stage[NightRules], turn: int) -> Mapping[Pos, int]:
        return _overrun(stage, turn)

    def town_has_moved(self, night: TownNight) -> None:
        if night.turn == night.rules.siege.begins + 1:
            night.tell("army-enters", public=True)
        overrun = self.hazards(night.stage, night.turn)
        for creature in [creature for creature in night.creatures if creature.pos in overrun]:
            if creature.seat:
                wound(night, creature, overrun[creature.pos], by=None, event="speared")
            elif creature.kind in ("zombie", *kinds(night, PREY)):
                night.remove(creature)

    def looks(self, rules: NightRules, usual: Looks) -> Looks:
        about = f"The army reaches here this turn. End it here or further east, and lose {rules.siege.damage} HP."
        return {"front": Look("army's front", "<", "white", about, layer=0, attack=rules.siege.damage, figure=KNIGHT)}

    def marks(self, night: TownNight, seat: int, seen: Sequence[Thing]) -> Iterator[Mark]:
        column = _front(night.stage, night.turn)
        if line := tuple(pos for y in range(night.board.height) if night.board.walkable(pos := (column, y))):
            yield Mark("front", line)

    def notes(self, night: TownNight, seat: int) -> Iterator[str]:
        if (column := _front(night.stage, night.turn)) == FAR:
            yield f"Army enters: turn {night.rules.siege.begins + 1}"
        elif seat and (you := night.body(night.seats[seat - 1])):
            yield f"Army: {column - you.pos[0]} east" if column > you.pos[0] else "Army: here this turn!"

    def foresee(self, dry: DryRun) -> None:
        if dry.you.pos in self.hazards(dry.stage, dry.turn):
            dry.foretell("overrun", "The army will be here!", "red")

    def urgency(self, stage: Stage[NightRules], turn: int, pos: Pos, turns_away: float) -> float:
        """What the army will take first is worth taking first, if there is time."""
        return 1 + pos[0] / stage.board.width if pos[0] < _front(stage, turn) - self.pace * (turns_away + 1) else 0


TWISTS = {twist.id: twist for twist in (Fair(), Plague(), Garrison(), Siege())}
