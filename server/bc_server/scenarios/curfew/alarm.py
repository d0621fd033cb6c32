"""The alarm: what raises it, who hears the cry, and the squads that it brings."""

from collections.abc import Iterable

from bc_server.engine.creatures import Creature
from bc_server.scenarios.curfew.content import MUSTERS, PREY, WATCHES
from bc_server.scenarios.curfew.contents import contents, in_play, kinds
from bc_server.scenarios.curfew.rules import Curfew
from bc_server.scenarios.curfew.town import floor, streets
from bc_server.scenarios.curfew.townsfolk import Answering, Entranced, fog, is_blind
from bc_server.scenarios.ritual.npcs import arrive
from bc_server.scenarios.ritual.town import survey
from bc_shared.board import FAR
from bc_shared.grid import Pos, chebyshev
from bc_shared.long_work import unhurried
from bc_shared.sight import Vision

ALARM = "alarm"  # the id of its gauge
SEEN, DRAINED, SLAIN, VANGUARD, REMEMBERED = "seen", "drained", "slain", "vanguard", "remembered"


def raise_alarm(night: Curfew, cause: str, amount: int) -> None:
    night.state.alarm += amount
    night.state.causes[cause] = night.state.causes.get(cause, 0) + amount


def cry_out(night: Curfew, cause: str, amount: int, at: Pos) -> None:
    if not amount:
        return
    raise_alarm(night, cause, amount)
    night.state.cry = at
    distances = night.board.distances_to(at)
    for knight in unhurried(night.creatures.of_kind(*kinds(night, MUSTERS))):
        if distances.up_to(night.rules.alarm.earshot, knight.pos) < FAR and not isinstance(knight.activity, Entranced):
            knight.begin(Answering(at))


def is_seen(night: Curfew, pos: Pos, by: Iterable[Creature]) -> bool:
    mist, board = fog(night), night.board
    eyes = (npc for npc in unhurried(by) if Vision(board.look(npc).vision, True).sees(board, npc.pos, pos, mist))
    return not all(is_blind(night, npc) for npc in eyes)


def spot_vampires(night: Curfew) -> None:
    living = (*kinds(night, PREY), *kinds(night, WATCHES))
    for vampire in night.vampires():
        content = in_play(night, vampire.seat)
        wary = (kind for kind in living if not any(each.fools(kind) for each in content))
        if is_seen(night, vampire.pos, night.creatures.of_kind(*wary)):
            spot(night, vampire)
        elif night.state.causes.keys() <= {DRAINED, SLAIN}:  # in a dry run, it has not been caught in some other way
            night.foretell("unseen", "You stay unseen.")


def spot(night: Curfew, vampire: Creature, words: str = "You will be seen") -> None:
    if cover := next((each for each in in_play(night, vampire.seat) if each.hides(night.board, vampire.pos)), None):
        cover.use(night, vampire)
        return
    amount = night.rules.alarm.seen
    night.tell("spotted", vampire, amount=amount, public=True)
    night.foretell("seen", f"{words}: alarm +{amount}.", "orange")
    night.credit(vampire, "Seen")
    cry_out(night, SEEN, amount, vampire.pos)


def turns_of_vanguard(night: Curfew) -> int:
    """Which of the vanguard's turns this is, from 1; 0 or less before it comes."""
    return night.turn - (night.rules.dawn - night.rules.alarm.vanguard_turns)


def send_squad(night: Curfew) -> None:
    alarm, state = night.rules.alarm, night.state
    marching = turns_of_vanguard(night) > 0 and alarm.vanguard > 0
    if marching:
        night.tell("vanguard" if turns_of_vanguard(night) == 1 else "drums", amount=alarm.vanguard, public=True)
        raise_alarm(night, VANGUARD, alarm.vanguard)
    if state.alarm < alarm.limit:
        return
    state.alarm -= alarm.limit
    goal = state.cry if state.cry and not marching else survey(night.board).chalice
    if knights := _muster(night, goal):
        state.squads += 1
        night.tell("squad-at-lair" if marching else "squad", amount=len(knights), public=True)
        for enemy in contents(night.stage).enemies.values():
            for _ in range(enemy.counts_under(night.rules)[1]):
                if pos := night.nearest_free(knights[0].pos):
                    arrive(night, enemy.id, pos)


def _muster(night: Curfew, cry: Pos) -> list[Creature]:
    knights: list[Creature] = []
    gate = _gate(night, cry)
    while gate and len(knights) < night.rules.alarm.squad:
        knights.append(arrive(night, kinds(night, MUSTERS)[-1], gate))  # patrols, in a town that has them
        knights[-1].begin(Answering(cry))
        gate = night.nearest_free(gate)
    return knights


def _gate(night: Curfew, cry: Pos) -> Pos | None:
    """Where a squad comes in."""
    alarm, vampires = night.rules.alarm, night.vampires()
    from_cry = night.board.distances_to(cry)

    def gap(pos: Pos) -> int:
        return min((chebyshev(pos, vampire.pos) for vampire in vampires), default=FAR)

    ring = {pos for pos in from_cry.within(alarm.furthest) if from_cry[pos] >= alarm.nearest}
    nearby = filter(ring.__contains__, unhurried(streets(night.board), 1024))
    if places := [pos for pos in nearby if night.is_free(pos) and gap(pos) > alarm.gap]:
        return night.rng.choice(places)
    return max(filter(night.is_free, unhurried(floor(night.board))), key=gap, default=None)
