"""Being pushed, and the terrain that makes it matter: railings, ledges, lava and rotten track."""

from bc_server.engine.creatures import Creature
from bc_server.scenarios.minecart import dice
from bc_server.scenarios.minecart.arena import LAVA, survey
from bc_server.scenarios.minecart.carts import hop_in, open_plumes, seats
from bc_server.scenarios.minecart.rules import LEDGE_DAMAGE, RAILING_BONUS, Mine
from bc_server.scenarios.minecart.vampires import blame, displace, knock_prone, slay, slay_if_spent, wound
from bc_shared.grid import Pos, step


def is_lava(mine: Mine, pos: Pos) -> bool:
    return mine.board.glyph(pos) == LAVA or pos in open_plumes(mine)


def push(mine: Mine, victim: Creature, direction: str, tiles: int, by: Creature | None) -> None:
    for _ in range(tiles):
        if victim not in mine.creatures or not _push_one_tile(mine, victim, step(victim.pos, direction), by):
            return


def _push_one_tile(mine: Mine, victim: Creature, to: Pos, by: Creature | None) -> bool:
    """Returns whether the push may go on."""
    arena, board, at = survey(mine.board), mine.board, victim.pos
    on_platform, over_lava = at not in arena.rotten, board.glyph(to) == LAVA
    if to in mine.creatures.at or (at, to) in board.barriers or not (board.walkable(to) or over_lava):
        return False
    if not on_platform and to in arena.platform:
        return False
    blame(mine, victim, by)
    if on_platform and (over_lava or to in arena.rotten):
        _meet_railing(mine, victim, to)
        return False
    if (to, at) in board.barriers:
        _meet_ledge(mine, victim, to)
        return False
    displace(mine, victim, to)
    return _survives_landing(mine, victim) and not hop_in(mine, victim)


def _meet_railing(mine: Mine, victim: Creature, beyond: Pos) -> None:
    if dice.save(mine, "railing", victim, RAILING_BONUS):
        mine.tell("railing", victim)
        knock_prone(mine, victim)
    else:
        displace(mine, victim, beyond)
        slay(mine, victim, "lava")


def _meet_ledge(mine: Mine, victim: Creature, below: Pos) -> None:
    knock_prone(mine, victim)
    if dice.save(mine, "ledge", victim):
        mine.tell("ledge", victim)
        return
    displace(mine, victim, below)
    if _survives_landing(mine, victim):
        wound(mine, victim, dice.damage(mine, victim, LEDGE_DAMAGE), "fall")
        slay_if_spent(mine, victim, "fall")
        if victim in mine.creatures:
            hop_in(mine, victim)


def _survives_landing(mine: Mine, vampire: Creature) -> bool:
    if is_lava(mine, vampire.pos):
        slay(mine, vampire, "lava")
    return vampire in mine.creatures


def burn(mine: Mine) -> None:
    """Lava kills whoever starts or ends a round in it."""
    for vampire in mine.vampires():
        _survives_landing(mine, vampire)


def collapse_track(mine: Mine) -> None:
    for vampire in mine.vampires():
        if vampire.pos in survey(mine.board).rotten and vampire.pos not in seats(mine):
            slay(mine, vampire, "rotten track")
