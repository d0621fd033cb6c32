"""What the chronicle's crypt changes in the Queen's panel and marks."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bc_server.scenarios.chronicle.crypt.blasts import legs_in_blast
from bc_server.scenarios.chronicle.rules import CryptNight
from bc_server.scenarios.curfew.hud import notes_on_content, suggestions, traits
from bc_server.scenarios.curfew.townsfolk import fog
from bc_server.scenarios.queen.body import LEG, RED, TORSO, Queen
from bc_server.scenarios.queen.hud import when
from bc_shared.view import Hud, Mark, Thing


def hud(fight: CryptNight, seat: int, seen: Sequence[Thing], usual: Hud, steps: int) -> Hud:
    queen = Queen.of(fight)
    you = next((thing for thing in seen if seat and thing.seat == seat), None)
    is_unseen = not any(thing.kind in (TORSO, LEG) for thing in seen)
    marks = {
        "den": [queen.torso.pos] if queen and is_unseen else [],  # she is heard all over the hall
        "mist": sorted(fog(fight)),
        "brain:alive": [brain.pos for brain in fight.creatures.of_kind("brain")],
        "grave": [other.grave for other in fight.seats if other.grave],
    }
    outlook = (_outlook(queen),) if queen and not is_unseen else ()
    shown = replace(
        usual,
        traits=traits(fight, seat),
        notes=(*outlook, _advice(fight, queen), *notes_on_content(fight, seat)) if queen else (),
        marks=(
            *(mark for mark in usual.marks if mark.look not in ("army", "den")),
            *(Mark(look, tuple(tiles)) for look, tiles in marks.items() if tiles),
        ),
    )
    if you is None or queen is None or fight.outcome:
        return shown
    targets = tuple(thing.pos for thing in _targets(queen, seen))
    return replace(shown, suggestions=suggestions(fight, you, seen, targets, steps), targets=targets)


def _targets(queen: Queen, seen: Sequence[Thing]) -> Iterator[Thing]:
    """Whatever a step into would do some good."""
    all_cut = queen.legs_cut == len(queen.legs)
    for thing in seen:
        if thing.kind == "bomb":
            is_target = not thing.state and any(legs_in_blast(queen.fight.board, seen, thing.pos))
        elif thing.kind == LEG:
            is_target = thing.state != RED or (all_cut and not queen.is_red)
        else:
            is_target = thing.kind in ("brain", "roach", "seep") or (thing.kind == TORSO and queen.is_red)
        if is_target:
            yield thing


def _outlook(queen: Queen) -> str:
    """On track she favours no direction, as she does in other halls."""
    return f"{'Heals' if queen.is_red else 'Rests and lays'} {when(queen.turn)}"


def _advice(fight: CryptNight, queen: Queen) -> str:
    if queen.is_red:
        return "Strike her red torso q!"
    if queen.legs_cut == len(queen.legs):
        return "Strike any leg, early in her cycle."
    if fight.creatures.of_kind("brain"):
        return "First kill the brain B."
    return "She backs away from you: herd her past a bomb *." if fight.creatures.of_kind("bomb") else "Cut each L."
