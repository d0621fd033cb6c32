"""The town's watch: patrols on their rounds, guards at their posts, and the cry when one of them dies."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.engine.maps import Fault, Map
from bc_server.engine.world import Stage
from bc_server.scenarios.curfew import enemies
from bc_server.scenarios.curfew.alarm import SLAIN, cry_out, raise_alarm, spot
from bc_server.scenarios.curfew.content import GUARDS, WARY, WATCHES, AnyNight, Content
from bc_server.scenarios.curfew.contents import kinds
from bc_server.scenarios.curfew.furnishings.scenery import HALL, Scenery, explained, laid
from bc_server.scenarios.curfew.marching import MARCHES, NOTICED
from bc_server.scenarios.curfew.vampires import cries_out
from bc_server.scenarios.ritual.figures import KNIGHT
from bc_shared.board import Board
from bc_shared.grid import beside
from bc_shared.legend import Legend, Look, Phrase

ROUND = ":"
MISSING = "missing"

_MARCHER = replace(enemies.KNIGHT, mind=MARCHES, like=enemies.KNIGHT.id)
PATROL = replace(_MARCHER, id="patrol", glyph="R", look=Look("patrol", "K", "cyan", figure=KNIGHT))
GUARD = replace(
    _MARCHER,
    id="guard",
    glyph="G",
    nature=(WATCHES, GUARDS, WARY),
    about="On guard, so he takes two blows. Knock to draw him off his post.",
    look=Look("guard", "G", "blue", figure=("w.++..", "b####.", "b#yy#.", "b#..#.")),
)


class Rounds(Content):
    """What patrols and guards have in common."""

    tiles = {ROUND: Look("round", ROUND, "floor", "A patrol keeps to it. Arrows show his next move.", fancy="∶")}
    phrases = {NOTICED: Phrase("{actor} sees {target}.", "orange", "history")}

    def is_in(self, drawn: Map, rules: Any) -> bool:
        return drawn.holds(PATROL.glyph + GUARD.glyph + ROUND)

    def faults(self, drawn: Map, board: Board) -> Iterator[Fault]:
        for pos in drawn.find(PATROL.glyph):
            if not any(board.glyph(near) and drawn.glyph(near) == ROUND for near in beside(pos)):
                yield Fault(f"this patrol has no round; draw one from beside him, with {ROUND}", pos, warning=True)

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        usual = laid(usual, drawn.find(PATROL.glyph), lambda _: ROUND)
        usual = laid(usual, drawn.find(GUARD.glyph), lambda _: HALL)
        usual.tiles[HALL] = Scenery.tiles[HALL]
        return explained(
            usual,
            "THE WATCH: arrows show where a patrol or a guard will walk, and all that he will see on the way is "
            "watched. A guard (G) cannot be ambushed at his post, unless he is watching a friend.",
        )

    def town_has_moved(self, night: AnyNight) -> None:
        """The cry goes up only now, so that until then everyone keeps to the way that was shown."""
        events = [news.event for news in night.news if news.event.kind in (NOTICED, "spotted")]
        for vampire in night.vampires() if events else ():
            if any(each.target == vampire.label for each in events) and all(e.actor != vampire.label for e in events):
                spot(night, vampire)


class DeathCry(Content):
    phrases = {"death-cry": Phrase("He cries out as he falls. Alarm +{amount}.", "orange")}
    causes = {SLAIN: "from killing knights"}
    comes_first = True

    def is_in(self, drawn: Map, rules: Any) -> bool:
        return bool(rules.alarm.slain)

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        alarm = rules.alarm.slain
        return explained(usual, f"KILLING any knight is alarm +{alarm}, unless he dies in mist or in a trance.")

    def hear(self, night: AnyNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event in ("kill", "ambush") and target and target.kind in kinds(night, GUARDS) and cries_out(night, target):
            night.tell("death-cry", at=target.pos, amount=night.rules.alarm.slain, public=True)
            night.foretell("death-cry", f"He cries out: alarm +{night.rules.alarm.slain}.", "orange")
            cry_out(night, SLAIN, night.rules.alarm.slain, target.pos)

    def foresee(self, dry: DryRun) -> None:
        if len(cries := [each for each in dry.remarks if each.id == "death-cry"]) > 1:
            dry.remarks = [each for each in dry.remarks if each not in cries]
            dry.foretell("death-cry", f"They cry out: alarm +{len(cries) * dry.rules.alarm.slain}.", "orange")


class RollCall(Content):
    """Without it, a party that kills quietly has an empty town for the rest of the night."""

    phrases = {MISSING: Phrase("The watch calls its roll, and is short. Alarm +{amount}.", "orange", "history")}
    causes = {MISSING: "from missing patrols"}

    def is_in(self, drawn: Map, rules: Any) -> bool:
        return bool(rules.alarm.missing) and drawn.holds(PATROL.glyph)

    def describe(self, usual: Legend, drawn: Map, rules: Any) -> Legend:
        return explained(
            usual,
            f"A DEAD PATROL is missed, however quietly he died: alarm +{rules.alarm.missing} a turn for each, until "
            "a squad makes up their number.",
        )

    def notes(self, night: AnyNight, seat: int) -> Iterator[str]:
        if alarm := self._alarm(night):
            yield f"Missing patrols: alarm +{alarm} a turn"

    def town_has_moved(self, night: AnyNight) -> None:
        if alarm := self._alarm(night):
            night.tell(MISSING, amount=alarm, public=True)
            raise_alarm(night, MISSING, alarm)

    def _alarm(self, night: AnyNight) -> int:
        short = _patrols_drawn(night.stage) - len(night.creatures.of_kind(PATROL.id))
        return max(0, short) * int(night.rules.alarm.missing)


@lru_cache(maxsize=16)
def _patrols_drawn(stage: Stage[Any]) -> int:
    return len(stage.map.find(PATROL.glyph))
