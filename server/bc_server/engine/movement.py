"""Players moving at the same time, tick by tick, and what happens when they meet."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from bc_server.engine.creatures import Creature
from bc_server.engine.world import World
from bc_shared.grid import Pos, manhattan
from bc_shared.orders import WAIT, Step

W = TypeVar("W", bound=World[Any, Any])


def move_together(world: W, ticks: int, enter: Callable[[W, Creature, Pos], None] | None = None) -> None:
    """Play everyone's orders. An action takes as many ticks as it costs steps, which may be none.

    `enter` is called when a player's move is about to succeed, and must clear the tile of any
    creature whose look lets players pass. A step that is still blocked at the end is reported
    to its player as a "blocked" event, and one that was held up for so long that the rest no
    longer fit as "delayed". If an action leaves a vampire off the path that was drawn, the rest of
    the order is dropped as "astray". An idle player is "swapped" aside, unless they won their tile.
    """
    queues = {vampire: deque(world.orders.get(vampire.seat, ())) for vampire in world.by_priority()}
    blockers: dict[Creature, Creature] = {}
    won: dict[Creature, Pos] = {}  # the last tile that each took ahead of a friend
    for tick in range(ticks):
        world.beat = tick
        wishes: dict[Creature, Pos] = {}
        for vampire, queue in queues.items():
            _act_for_free(world, vampire, queue)
            if not queue or vampire not in world.creatures:
                continue
            if _is_astray(vampire, queue[0]):
                world.tell("astray", vampire, amount=sum(step.cost for step in queue), private=True)
                queue.clear()
                continue
            if queue[0].touch == "pass":
                wishes[vampire] = queue[0].pos
                continue
            step = queue.popleft()
            if step.verb != WAIT:
                world.perform(vampire, step)
            queue.extendleft([Step(step.pos, "use", WAIT)] * (step.cost - 1))
        if not wishes:
            continue
        idle = [vampire for vampire, queue in queues.items() if not queue and won.get(vampire) != vampire.pos]
        moves = _settle(world, wishes, idle)
        for vampire, to in moves.items():
            if enter:
                enter(world, vampire, to)
            if vampire in wishes:
                queues[vampire].popleft()
            else:
                world.tell("swapped", vampire, private=True)
            if any(wish == to for other, wish in wishes.items() if other is not vampire):
                won[vampire] = to
            world.move(vampire, to)
        for vampire, to in wishes.items():
            if vampire not in moves and to in world.creatures.at:
                blockers[vampire] = world.creatures.at[to]
    for vampire, queue in queues.items():
        _act_for_free(world, vampire, queue)
        if queue and vampire in world.creatures and vampire in blockers:
            blocker = blockers[vampire]
            still_there = blocker.pos == queue[0].pos
            kind, culprit = ("blocked", blocker) if still_there else ("delayed", None)
            world.tell(kind, vampire, culprit, amount=len(queue), private=True)


def _is_astray(vampire: Creature, step: Step) -> bool:
    return not step.is_act and step.verb != WAIT and manhattan(vampire.pos, step.pos) != 1


def _act_for_free(world: World[Any, Any], vampire: Creature, queue: deque[Step]) -> None:
    while queue and not queue[0].cost and vampire in world.creatures:
        world.perform(vampire, queue.popleft())


def _settle(world: World[Any, Any], wishes: dict[Creature, Pos], idle: list[Creature]) -> dict[Creature, Pos]:
    """The moves that succeed this tick. `wishes` is in order of priority."""
    occupants = world.creatures.at
    swaps: dict[Creature, Pos] = {}
    for vampire, to in wishes.items():
        other = occupants.get(to)
        is_willing = other in idle or (other is not None and wishes.get(other) == vampire.pos)
        if other and is_willing and other not in swaps and (to, vampire.pos) not in world.board.barriers:
            swaps[vampire], swaps[other] = to, vampire.pos

    claimed = set(swaps.values())
    moves: dict[Creature, Pos] = {}
    for vampire, to in wishes.items():
        if vampire not in swaps and to not in claimed:
            claimed.add(to)
            moves[vampire] = to

    def is_stuck(vampire: Creature) -> bool:
        other = occupants.get(moves[vampire])
        return other is not None and other not in moves and not _gives_way(world, other)

    # Following works only if the leader moves on, so one stuck player can hold up a whole line.
    while stuck := [vampire for vampire in moves if is_stuck(vampire)]:
        for vampire in stuck:
            del moves[vampire]
    return swaps | moves


def _gives_way(world: World[Any, Any], creature: Creature) -> bool:
    return not creature.seat and world.board.look(creature).touch == "pass"
