"""From the bytes of a pack's files to a pack, or to every fault in them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bc_server.engine.game import AnyScenario
from bc_server.engine.maps import Map
from bc_server.loading.decoding import decode
from bc_server.loading.grid import legible
from bc_server.loading.lines import split_lines
from bc_server.loading.mapfile import MapError, one_line, parse_map
from bc_server.loading.pack import DrawnMap, Manifest, Night, Pack, Setting
from bc_server.loading.packs.roads import A_HEIST, UNDER_CURFEW
from bc_server.loading.packs.shape import misfits, named
from bc_server.loading.pieces import Piece, read_piece
from bc_server.loading.problems import Problem, Unreadable, digest
from bc_server.loading.rulefile import Changes, RuleError, resolve, rule_problems
from bc_server.loading.statements import Key, Statements, read_statements
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.chronicle.beasts import Beast, Breed
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.places import CRYPT, IN_THE_CRYPT
from bc_server.scenarios.chronicle.town import CHRONICLE_TOWN, town_with
from bc_server.scenarios.queen.scenario import QUEEN
from bc_shared.errors import suggestion

MANIFEST, PIECES = "pack.toml", "pieces/"
FORMAT = 1
LARGEST_SIDE = 200  # of a map
_ID = re.compile(r"[a-z][a-z0-9-]{0,15}")
_SET_BY_THE_GAME = ("creatures", "tale", "objective", "goal", "dawn", "posted", "hound", "priest", "curfew")
_BRACES = str.maketrans("{}", "()")  # in a sentence, they would stand for a player's name


def read_pack(files: Mapping[str, bytes], folder: str, games_own: Pack | None) -> tuple[Pack, tuple[str, ...]]:
    """And its warnings. `files` are by their paths within the folder, which is named only in messages."""
    reading = _Reading(files, games_own)
    pack, problems = reading.pack(), reading.problems()
    if pack is None or not all(problem.warning for problem in problems):
        raise MapError.of(folder, problems)
    return pack, tuple(problem.told(folder) for problem in problems)


class _Reading:
    def __init__(self, files: Mapping[str, bytes], games_own: Pack | None) -> None:
        self._files, self._games_own = files, games_own
        self._toml = Statements()
        self._elsewhere: dict[str, Sequence[Problem]] = {}  # by file

    def problems(self) -> list[Problem]:
        by_file = {MANIFEST: digest(self._toml.problems), **self._elsewhere}
        return [problem._replace(file=file) for file, problems in by_file.items() for problem in problems]

    def _fault(self, key: Key, message: str) -> None:
        self._toml.problems.append(self._toml.problem(message, key))

    def pack(self) -> Pack | None:
        if (manifest := self._manifest()) is None:
            return None
        usual = self._games_own
        creatures = self._creatures(manifest.creatures, usual.creatures if usual else {})
        town = town_with(tuple(Beast(id_, breed) for id_, breed in creatures.items()))
        pieces = tuple(self._pieces(town))
        maps = dict(self._maps(manifest.nights, town))
        for gift in (gift for gift in manifest.gifts if gift not in GIFTS):
            self._fault(("gifts",), f"there is no gift '{named((gift,))}'. {suggestion(gift[:40], GIFTS)}")
        for kind, tables in (("objectives", manifest.objectives), ("twists", manifest.twists)):
            for id_, table in tables.items():
                self._check(table, (kind, id_), creatures, town, A_HEIST)
        for place, rank in enumerate(manifest.ranks, 1):
            self._check(rank, ("ranks", str(place)), creatures, town, A_HEIST)
        nights = tuple(
            self._night(night, ("nights", str(place)), maps.get(night.map), creatures, town)
            for place, night in enumerate(manifest.nights, 1)
        )
        manifest = replace(manifest, nights=nights, name=manifest.name or "A Nameless Tale")
        if usual is None:
            return Pack(manifest, creatures, maps, pieces)
        lacking = (key for key in ("gifts", "towns", "objectives", "twists", "rewards") if not getattr(manifest, key))
        manifest = replace(manifest, **{key: getattr(usual.manifest, key) for key in lacking})
        return Pack(manifest, creatures, maps, pieces + usual.pieces, len(pieces))

    def _manifest(self) -> Manifest | None:
        try:
            self._toml = read_statements(split_lines(decode(self._files[MANIFEST])[0]))
        except Unreadable as error:
            self._toml.problems.append(error.problem)
            return None
        values = self._toml.values
        if type(values.get("format")) is int and values["format"] > FORMAT:
            self._toml.problems = [self._toml.problem("this pack needs a newer Blood Chalice; upgrade it", ("format",))]
        elif not self._toml.problems:  # a line that was skipped would seem to be a key that is missing
            values = _as_text(values)
            for night in values["nights"] if isinstance(values.get("nights"), list) else ():
                if isinstance(night, dict) and type(night.get("goal")) is int:
                    night["goal"] = [night["goal"] * players for players in range(1, 5)]
            for key, message in misfits(values, Manifest):
                self._fault(key, message)
        return None if self._toml.problems else msgspec.convert(values, Manifest)

    def _creatures(self, own: Mapping[str, Breed], usual: Mapping[str, Breed]) -> dict[str, Breed]:
        """One of its own replaces the game's of the same id."""
        sound = {id_: breed for id_, breed in usual.items() if id_ not in own}
        kinds = _kinds_of_the_game() - {"hound", "priest"}
        in_use = legible(town_with(())) | {each.selected_by for each in SCENARIOS.values()}
        for id_, breed in own.items():
            taken = in_use | {other.glyph for other in sound.values()}
            free = [letter for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" if letter not in taken]
            if not _ID.fullmatch(id_) or id_ in kinds:
                why = "is the game's own word" if id_ in kinds else "must be up to 16 small letters, digits and hyphens"
                self._fault(("creatures", id_), f"the id '{named((id_,))}' {why}; choose another")
            elif breed.glyph not in free:
                self._fault(
                    ("creatures", id_, "glyph"), f"'glyph' must be a letter that is free: {' '.join(free[:20])}"
                )
            elif breed.mind in ("patrols", "marches", "stalks") and "watches" not in breed.nature:
                self._fault(("creatures", id_, "mind"), f'he {breed.mind} by sight, so add "watches" to his nature')
            elif "guards" in breed.nature and breed.mind in ("shambles", "tracks"):
                self._fault(("creatures", id_, "nature"), f'one that {breed.mind} cannot be ambushed; remove "guards"')
            elif "watches" in breed.nature and breed.mind in ("shambles", "tracks"):
                self._fault(("creatures", id_, "nature"), f'one that {breed.mind} needs no sight; remove "watches"')
            elif "guards" not in breed.nature and (breed.mind == "marches" or {"wary", "musters"} & {*breed.nature}):
                self._fault(("creatures", id_, "nature"), 'only a guard marches, musters or is wary; add "guards"')
            else:
                sound[id_] = breed
        return sound

    def _pieces(self, town: AnyScenario) -> Iterator[Piece]:
        for file in sorted(file for file in self._files if file.startswith(PIECES)):
            piece, problems = read_piece(self._files[file], town)
            self._elsewhere[file] = digest(problems)
            if piece:
                yield piece

    def _maps(self, nights: Sequence[Night], town: AnyScenario) -> Iterator[tuple[str, DrawnMap]]:
        drawn = [file for file in self._files if file != MANIFEST and not file.startswith(PIECES)]
        for place, night in enumerate(nights, 1):
            if night.map and night.map not in drawn:
                nearest = suggestion(night.map[:40], drawn) if drawn else "Put its file beside pack.toml."
                self._fault(("nights", str(place), "map"), f"the pack has no map '{named((night.map,))}'. {nearest}")
        for file in dict.fromkeys(night.map for night in nights if night.map in drawn):
            try:
                source = parse_map(self._files[file], file, town, UNDER_CURFEW)
            except MapError as error:
                self._elsewhere[file] = error.problems
                continue
            self._elsewhere[file] = source.problems
            rows, barred = source.map.rows, [key for key in _SET_BY_THE_GAME[:3] if key in source.changes]
            if source.scenario not in (town, QUEEN):
                fault = f"a night is a town or the Queen's crypt, and this is a {source.scenario.name} map"
            elif max(len(rows), len(rows[0])) > LARGEST_SIDE:
                fault = f"a pack's map is at most {LARGEST_SIDE} by {LARGEST_SIDE}"
            elif barred:
                fault = f"'{barred[0]}' is not for a map's header; set it in {MANIFEST}"
            else:
                name = source.map.name.translate(_BRACES)
                yield file, DrawnMap(name, rows, dict(source.changes), source.scenario is QUEEN)
                continue
            self._elsewhere[file] = [*source.problems, Problem(fault)]

    def _night(
        self, night: Night, key: Key, drawn: DrawnMap | None, creatures: Mapping[str, Breed], town: AnyScenario
    ) -> Night:
        """With its dawn filled in."""
        if not night.map:
            given = {each[:3] for each in self._toml.lines}
            for unused in (name for name in ("roads", "objective", "name", "about") if (*key, name) in given):
                self._fault(
                    (*key, unused), f"a night with no map has its {unused} from the job; add a map, or delete this"
                )
            self._check(night, key, creatures, town, A_HEIST)
            return replace(night, dawn=night.dawn or A_HEIST["dawn"])
        if drawn is None:
            return night
        scenario, below = (SCENARIOS[CRYPT], IN_THE_CRYPT) if drawn.is_a_crypt else (town, UNDER_CURFEW)
        below = {**below, **drawn.rules}
        self._check(night, key, creatures, scenario, below)
        for id_, way in night.roads.items():
            if not _ID.fullmatch(id_):
                self._fault((*key, "roads", id_), "a road's id is up to 16 small letters, digits and hyphens")
            self._check(way, (*key, "roads", id_), creatures, scenario, below)
        try:
            rules = resolve(scenario, below, night.rules, {} if drawn.is_a_crypt else {"objective": night.objective})
        except RuleError:
            return night  # it has been told
        for fault in () if drawn.is_a_crypt else town.check(Map("", "", drawn.rows), rules):
            if not fault.warning:
                self._fault((*key, "objective"), fault.message)
        return replace(night, dawn=night.dawn or rules.dawn)

    def _check(
        self, setting: Setting, key: Key, creatures: Mapping[str, Breed], scenario: AnyScenario, below: Changes
    ) -> None:
        for where, counts in (("posted", setting.posted), ("escorts", setting.escorts)):
            for id_ in (id_ for id_ in counts if id_ not in creatures):
                self._fault(
                    (*key, where, id_), f"there is no creature '{named((id_,))}'. {suggestion(id_[:40], creatures)}"
                )
        for rule in (rule for rule in (*_SET_BY_THE_GAME, "wake") if rule in setting.rules):
            self._fault((*key, "rules", rule), f"'{rule}' cannot be set among a pack's rules; delete it here")
        within = (*key, "rules")
        lines = {
            inner[len(within) :]: line for inner, line in self._toml.lines.items() if inner[: len(within)] == within
        }
        for problem in rule_problems(Statements(dict(setting.rules), [], lines), scenario, below):
            self._toml.problems.append(problem if problem.line else self._toml.problem(problem.message, within))


def _kinds_of_the_game() -> set[str]:
    """Whatever has a look, or is a key of the rules, in a night with no pack's creatures."""
    everything = CHRONICLE_TOWN.content
    rules = resolve(CHRONICLE_TOWN, A_HEIST)
    drawn = Map("", "", ("C1" + "".join(CHRONICLE_TOWN.glyphs).replace("C", ""),))
    return {*CHRONICLE_TOWN.describe(drawn, rules).looks, *(each.id for each in everything), "errand", "front"}


def _as_text(value: Any) -> Any:
    """Each string becomes one line of plain words."""
    if isinstance(value, dict):
        return {one_line(name): _as_text(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_as_text, value))
    return one_line(value).translate(_BRACES) if isinstance(value, str) else value
