"""A pack's creatures: numbers, a look, and behaviours by name."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bc_server.scenarios.curfew.content import Enemy
from bc_server.scenarios.ritual.rules import Kind
from bc_shared.legend import Figure, Look

Small = Annotated[int, Meta(ge=0, le=20)]
Colour = Literal["white", "red", "green", "yellow", "gold", "orange", "brown", "beige", "blue", "cyan", "magenta"]


class Breed(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """As pack.toml gives it."""

    glyph: str
    mind: Literal["patrols", "marches", "stalks", "shambles", "tracks"]
    attack: Small
    move: Small
    hp: Annotated[int, Meta(ge=1, le=99)]
    vision: Small
    blood: Small = 0
    nature: tuple[Literal["watches", "guards", "musters", "wary", "carrion"], ...] = ()
    name: Annotated[str, Meta(max_length=16)] = ""
    about: Annotated[str, Meta(max_length=100)] = ""
    colour: Colour = "white"
    figure: Figure = ()


class Beast(Struct, frozen=True):
    """As one night has it."""

    id: str
    breed: Breed
    posted: int = 0
    escorts: int = 0

    def as_enemy(self) -> Enemy:
        breed, name = self.breed, self.breed.name or self.id.replace("-", " ")
        return Enemy(
            id=self.id,
            mind=breed.mind,
            nature=breed.nature,
            look=Look(name, breed.glyph, breed.colour, breed.about, figure=breed.figure),
            numbers=Kind(breed.attack, breed.move, breed.hp, breed.vision, breed.blood),
            glyph=breed.glyph,
            posted=self.posted,
            escorts=self.escorts,
        )
