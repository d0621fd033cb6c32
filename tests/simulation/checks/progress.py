"""No table stays stuck: once the faults stop, all who try to play soon see turns go by, whoever else stays away."""

from math import inf

PATIENCE = 300  # seconds: enough to notice a dead link, take an idle leader's lead, and wait out a gift and two timers
TURNS = 3


def check_progress(sim):
    """Raises Failure."""
    scheduler, rng = sim.scheduler, sim.rng(f"calm at {sim.scheduler.now}")
    sim.note("CALM")
    sim.make_room()
    idlers = []
    for person in sim.people:
        person.diligent = rng.random() < 0.7
        person.idle_until = person.away_until = 0.0
        if not person.diligent and rng.random() < 0.5:
            idlers.append(person)
        elif not person.diligent:
            if person.is_running:
                person.kill(silently=rng.random() < 0.5)
            person.away_until = inf
    seen = {person: set() for person in sim.people if person.diligent}

    def waiting():
        return [person for person, turns in seen.items() if len(turns) <= TURNS and _can_expect_play(sim, person)]

    deadline = scheduler.steady_time + PATIENCE
    while stuck := waiting():
        if scheduler.steady_time > deadline:
            scheduler.fail("stuck", "; ".join(map(_plight, stuck)))
            raise scheduler.failure
        for person in idlers:
            person.idle_until = scheduler.now + 1 if _may_idle(sim, person) else 0.0
        scheduler.run(0.1)
        for person, turns in seen.items():
            if person.connected and (view := person.session.view):
                turns.add((person.session.game, view.turn, view.outcome))
    for person in sim.people:
        person.diligent, person.away_until = False, 0.0


def _may_idle(sim, person):
    """With the timer off, a turn is meant to wait for everyone who is there."""
    running = (room := sim.tables.rooms.get(person.room)) and room.running
    return not (running and running.kept.picks.timer == 0)


def _can_expect_play(sim, person):
    """Not if the table has no seat for them, nor for a spectator of a table where nobody plays."""
    if person.watches:
        others = (other for other in sim.people if other.room == person.room and other.diligent and not other.watches)
        return any(_can_expect_play(sim, other) for other in others)
    return not person.found_it_full


def _plight(person):
    if not person.connected:
        return f"{person.label} cannot get in"
    session = person.session
    where = "the lobby" if session.seating.lobby else f"turn {session.view and session.view.turn}"
    return f"{person.label} waits at {where} in seat {session.seating.you}, having given {session.given}"
