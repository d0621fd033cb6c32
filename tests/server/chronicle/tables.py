"""A table with the real menu, whose host has named the chronicle."""

from bc_server.scenarios.ritual.town import survey
from bc_shared import messages as m
from tests.support.tables import Table


class CampTable(Table):
    def __init__(self, folder=None, **settings):
        super().__init__(folder=folder)
        self.restart("chronicle", **settings)

    @property
    def run(self):
        """The latest chronicle."""
        return max(self.room.archive.chronicles.values(), key=lambda kept: kept.played).run

    def win(self, *people, spare=0):
        """A night in a town, with so much spare blood for each."""
        world = self.world
        if errand := world.stage.contents.objective.errand(world):
            world.remove(world.creatures.at[errand.at])
        for vampire in world.vampires():
            vampire.blood = 0
            world.move(vampire, world.nearest_free(survey(world.board).chalice))
        world.state.poured = world.state.goal + spare * len(world.seats)
        for person in people:
            person.play()
        assert people[0].view.outcome == "victory"

    def lose(self, *people):
        for person in people:
            person.send(m.Vote(m.GIVE_UP, True))
        assert people[0].view.outcome == "defeat"

    def go_on(self, *people):
        """The leader is the first."""
        for person in reversed(people):
            person.send(m.Active(m.IN_LOBBY))
            person.send(m.Start())


def choice(person, key):
    return next(each for each in person.lobby.choices if each.key == key)
