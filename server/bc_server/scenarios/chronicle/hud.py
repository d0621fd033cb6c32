"""What the chronicle's towns add to Curfew's marks, captions and notes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bc_server.bots.chronicle import traits as t
from bc_server.bots.chronicle.street import FRONT, NightStreet, can_scent, is_witnessed
from bc_server.scenarios.chronicle import gifts
from bc_server.scenarios.chronicle.forecast import NightForecast
from bc_server.scenarios.chronicle.gifted import spare_note
from bc_server.scenarios.chronicle.rules import TownNight
from bc_server.scenarios.chronicle.the_order import front
from bc_server.scenarios.curfew import hud as curfew
from bc_server.scenarios.curfew.townsfolk import fog
from bc_shared.board import FAR
from bc_shared.grid import Pos, box_around, tiles_in
from bc_shared.view import Hud, Mark, Thing


def hud(night: TownNight, seat: int, seen: Sequence[Thing]) -> Hud:
    traits = (*gifts.traits(night, seat), *([night.rules.twist] if night.rules.twist else []))
    street = NightStreet(night.board, (thing for thing in seen if not thing.seat), fog(night), traits, front(night))
    usual = curfew.hud(night, seat, seen, street, gifts.steps(night, seat))
    you = next((thing for thing in seen if seat and thing.seat == seat), None)
    rich = night.creatures.by_id.get(night.state.rich.get(seat, 0))
    heard = [rich.pos] if rich else []
    notes = [*usual.notes, *_army_note(night, you), *spare_note(night, night.state.goal), *gifts.notes(night, seat)]
    if you and heard:
        notes.append(f"Heartbeat: {_bearing(you.pos, heard[0])}")
    marks = [_with_the_army(night, mark, you) if mark.look == "reach" else mark for mark in usual.marks]
    marks = [mark for mark in marks if mark.look != "army" or night.rules.tale.is_last]
    line = [pos for y in range(night.board.height) if night.board.walkable(pos := (street.front, y))]
    marks += [Mark(look, tuple(tiles)) for look, tiles in ((FRONT, line), (t.HEARTBEAT, heard)) if tiles]
    return replace(
        usual,
        traits=traits,
        notes=tuple(notes),
        marks=tuple(marks),
        captions=(*usual.captions, *_captions(night, street, you)),
        forecast=NightForecast(night.rules, street, you, night.state.alarm).of(()) if you and usual.forecast else None,
    )


def _with_the_army(night: TownNight, reach: Mark, you: Thing | None) -> Mark:
    if you is None or (column := front(night)) == FAR:
        return reach
    near = tiles_in(box_around(you.pos, night.rules.vampire.vision))
    overrun = {pos for pos in near if pos[0] >= column and night.board.walkable(pos)}
    return Mark(reach.look, tuple(sorted(overrun.union(reach.tiles))))


def _army_note(night: TownNight, you: Thing | None) -> Iterator[str]:
    if night.rules.twist != t.SIEGE:
        return
    if front(night) == FAR:
        yield f"Army enters: turn {night.rules.siege.begins + 1}"
    elif you:
        yield f"Army: {front(night) - you.x} tiles east" if front(night) > you.x else "Army: all round you!"


def _captions(night: TownNight, street: NightStreet, you: Thing | None) -> Iterator[tuple[int, str]]:
    for npc in street.npcs:
        if you and night.state.rich.get(you.seat) == npc.id:
            yield npc.id, "rich"
        elif npc.id in night.state.rising_on:
            yield npc.id, f"rises in {night.state.rising_on[npc.id] - night.turn + 1}"
        elif npc.kind == "peasant" and night.rules.twist == t.FAIR:
            yield npc.id, "in view" if is_witnessed(street, npc) else "alone"
        elif npc.kind == "hound" and you and can_scent(night.board, npc, you.pos):
            yield npc.id, "scents you"


def _bearing(start: Pos, end: Pos) -> str:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return f"{abs(dx)}{'E' if dx >= 0 else 'W'} {abs(dy)}{'S' if dy >= 0 else 'N'}"
