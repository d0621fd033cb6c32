"""A table with the real menu and real files, which can be restarted with other flags."""

from itertools import count

from bc_server.files.flushing import Flusher
from bc_server.files.library import menu
from bc_server.files.save_files import SaveFile
from bc_server.rooms.effects import Save, SaveChronicle
from bc_server.rooms.room import Room
from bc_server.rooms.state import RoomSettings
from bc_shared import messages as m
from tests.support.tables import Table


class CampTable(Table):
    def __init__(self, folder, **settings):
        super().__init__()
        self.folder = folder
        self._entropy = count(1000).__next__
        self.file = None
        self.restart(**settings)

    def restart(self, map_name="chronicle", **settings):
        if self.file:
            self.file.close()
        self.settings = RoomSettings(menu(map_name, "classic"), self._entropy, **settings)
        self.file = SaveFile(self.folder / "table.save", Flusher())
        saved = self.file.load(self.settings.resumes)
        shelf = self.file.chronicle.load(saved.start.game if saved else "")
        self.room = Room(self.settings, self.now, saved, self.file.load_previous(), shelf)

    def carry_out(self, effects):
        for effect in effects:
            if isinstance(effect, Save | SaveChronicle):
                file = self.file if isinstance(effect, Save) else self.file.chronicle
                if effect.new_file:
                    file.begin()
                file.append(effect[0])
        super().carry_out(effects)

    def win(self, *people, spare=0):
        """A night in a town, with so much spare blood for each."""
        world = self.world
        world.state.poured = world.state.goal + spare * len(world.seats) - sum(v.blood for v in world.vampires())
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


def lobby(person):
    return person.session.seating.lobby


def choice(person, key):
    return next(each for each in lobby(person).choices if each.key == key)
