"""The minds that an enemy can have, by name."""

from collections.abc import Sequence

from bc_server.engine.creatures import Activity, Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.paths import can_strike, chase
from bc_server.engine.world import Mind
from bc_server.scenarios.curfew.alarm import cry_out, raise_alarm
from bc_server.scenarios.curfew.content import AnyNight, Content
from bc_server.scenarios.curfew.contents import kinds
from bc_server.scenarios.curfew.marching import MARCHES, march
from bc_server.scenarios.curfew.street import Street
from bc_server.scenarios.curfew.townsfolk import Answering, Pursuing, nearest_seen
from bc_server.scenarios.ritual.npcs import NOTICES, WANDERING, Chasing
from bc_server.scenarios.ritual.vampires import wound
from bc_shared.board import FAR
from bc_shared.grid import Pos
from bc_shared.legend import Phrase
from bc_shared.sight import Vision
from bc_shared.view import Thing

PATROLS, STALKS, SHAMBLES, TRACKS = "patrols", "stalks", "shambles", "tracks"
BAYING, BAY = "baying", 2  # alarm, when a tracker bites


def _patrol(night: AnyNight, npc: Creature) -> Activity:
    """He goes for vampires and zombies, and otherwise for the last cry that he heard."""
    doing = npc.activity
    cry = doing.cry if isinstance(doing, Answering | Pursuing) else None
    if seen := nearest_seen(night, npc):
        return Pursuing(seen.id, cry)
    return Answering(cry) if cry else WANDERING


def _stalk(night: AnyNight, npc: Creature) -> Activity:
    """He goes only for a vampire whom he sees."""
    seen = nearest_seen(night, npc, ("vampire",))
    return Chasing(seen.id) if seen else WANDERING


def _shamble(night: AnyNight, npc: Creature) -> Activity:
    """It senses the living through walls."""
    seen = night.nearest_seen(npc.pos, Vision(night.stage.kinds[npc.kind].vision), NOTICES["zombie"])
    return Chasing(seen.id) if seen else WANDERING


def _steps_by_scent(night: AnyNight, npc: Creature | Thing, pos: Pos) -> int:
    return night.board.distances_to(npc.pos).up_to(night.stage.kinds[npc.kind].vision, pos)


def _track(night: AnyNight, npc: Creature) -> Activity:
    """It goes by scent, which neither walls nor mist stop."""
    steps, prey = min(((_steps_by_scent(night, npc, v.pos), v.id) for v in night.vampires()), default=(FAR, 0))
    return Tracking(prey) if steps < FAR else WANDERING


def _bay(night: AnyNight) -> int:
    return getattr(night.rules, "bay", BAY)


class Tracking(Activity, frozen=True, tag="tracking"):
    prey: int

    def carry_on(self, night: AnyNight, npc: Creature) -> None:
        prey, kind = night.creatures.by_id[self.prey], night.stage.kinds[npc.kind]
        if chase(night, npc, prey.pos, kind.move) and can_strike(night.board, npc.pos, prey.pos):
            night.tell("bays", npc, amount=_bay(night), public=True)
            cry_out(night, BAYING, _bay(night), prey.pos)
            wound(night, prey, kind.attack, by=npc)


class Scent(Content):
    """What players are told of those who track."""

    phrases = {"bays": Phrase("{actor} bays! Alarm +{amount}.", "orange", flash="!")}
    causes = {BAYING: "from baying"}

    def caption(self, night: AnyNight, you: Thing | None, npc: Thing, seen: Sequence[Thing]) -> str:
        scents = you and npc.kind in kinds(night, TRACKS) and _steps_by_scent(night, npc, you.pos) < FAR
        return "scents you" if scents else ""

    def foresee(self, dry: DryRun) -> None:
        trackers = dry.creatures.of_kind(*kinds(dry, TRACKS))
        near = [npc for npc in trackers if _steps_by_scent(dry, npc, dry.you.pos) < FAR]
        if not near:
            return
        reach, name = Street.of(dry, dry.view.seat).only([npc.id for npc in near]).reach, dry.board.look(near[0]).name
        if alarm := _bay(dry) * sum(dry.you.pos in tiles for tiles in reach.values()):
            raise_alarm(dry, BAYING, alarm)
            dry.foretell("bayed", f"A {name} will bay: alarm +{alarm}.", "red")
        else:
            dry.foretell("scented", f"A {name} will scent you.", "yellow")


MINDS: dict[str, Mind] = {PATROLS: _patrol, STALKS: _stalk, SHAMBLES: _shamble, TRACKS: _track, MARCHES: march}
