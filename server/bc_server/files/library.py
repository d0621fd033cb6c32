"""Finding maps and rule files, by built-in name or by path."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from bc_server.files.built_in_maps import PLACE_MAPS, built_in, built_in_names, own_pack, title_page
from bc_server.files.packs import files_of
from bc_server.loading.difficulty import preset_meant
from bc_server.loading.game_config import GameConfig, MapSource, Menu, contents_of, digest
from bc_server.loading.lines import SIZE_LIMIT
from bc_server.loading.mapfile import LONGEST_NAME, MapFile, parse_map
from bc_server.loading.packs.reading import MANIFEST, read_pack
from bc_server.loading.problems import shortened
from bc_server.loading.rulefile import Changes, RuleError, parse_rules
from bc_server.scenarios import SCENARIOS
from bc_shared.errors import Mistake, suggestion
from bc_shared.legend import MAX_SIDE
from bc_shared.text import clean

MOST_BYTES = 5 * MAX_SIDE**2  # the largest map in the widest encoding, and its header

Saved = bytes | dict[str, bytes]  # a map's bytes, or a pack's files by their paths within it


def find_map(name_or_path: str) -> MapSource:
    """A built-in name wins over a file of the same name, which ./name still reaches."""
    if name_or_path in built_in_names():
        return built_in(name_or_path)
    source = parse_saved(*read_saved(name_or_path))
    return lambda seed: source


def is_a_pack(path: str) -> bool:
    """It is a folder, or the pack.toml in one."""
    return bool(path) and (os.path.isdir(path) or (Path(path).name == MANIFEST and os.path.isfile(path)))  # noqa: PTH112, PTH113 (these never raise)


def folder_of(pack: str) -> Path:
    return Path(pack).parent if Path(pack).name == MANIFEST else Path(pack)


def read_saved(path: str) -> tuple[Saved, str]:
    """And what to call it in messages."""
    if is_a_pack(path):
        return files_of(folder_of(path)), str(folder_of(path))
    return _read(path, "map", built_in_names()), path


def parse_saved(saved: Saved, name: str) -> MapFile:
    if isinstance(saved, bytes):
        return parse_map(saved, name)
    pack, warnings = read_pack(saved, name, own_pack())
    return replace(title_page(pack), warnings=warnings)


def find_rules(name_or_path: str, source: MapFile) -> Changes:
    presets, name_or_path = source.scenario.presets, _preset_or_file(name_or_path, source)
    elsewhere = [other.name for other in SCENARIOS.values() if name_or_path in other.presets]
    if elsewhere and name_or_path not in presets and not Path(name_or_path).exists():
        raise RuleError(
            f"{name_or_path} is a preset for {elsewhere[0]} maps, and this is a {source.scenario.name} map. "
            f"Choose from: {', '.join(presets)}."
        )
    if name_or_path not in presets:
        saved = _read(name_or_path, "preset or rule file", presets)
        changes = parse_rules(saved, name_or_path, source.scenario, source.changes)
    else:
        changes = {"base": name_or_path}
    try:
        GameConfig.of(source, changes)
    except RuleError as error:
        remedy = "Leave --rules out" if source.fixed_rules else "Choose another preset"
        raise RuleError(f"{name_or_path} does not suit this map: {error}. {remedy}.") from None
    return changes


def menu(map_name: str, rules_name: str) -> Menu:
    """The host's map first, then every built-in one."""
    chosen = find_map(map_name)
    maps = {map_name if map_name in built_in_names() else public_name(map_name): chosen}
    for name in built_in_names():
        maps.setdefault(name, find_map(name))
    source = chosen(0)
    rules_name = _preset_or_file(rules_name, source)
    rules = find_rules(rules_name, source)
    # A built-in map goes by name, so that an upgrade which redraws it still resumes the night.
    drawn = map_name if map_name in built_in_names() else contents_of(source)
    map_key = drawn if isinstance(drawn, str) else digest(drawn)
    return Menu(maps, _file_name(rules_name), rules, map_key, digest((drawn, rules)), PLACE_MAPS)


def public_name(path: str) -> str:
    """What the menu knows a map's file or a pack's folder by. It is never a built-in map's name."""
    name = _file_name(path) or "nameless"
    return f"{name}-2" if name in built_in_names() else name


def read_within_limit(stream: BinaryIO, name: str) -> bytes:
    saved = stream.read(MOST_BYTES + 1)
    if len(saved) > MOST_BYTES:
        raise _too_big(name)
    return saved


def _preset_or_file(rules: str, source: MapFile) -> str:
    """A rule file that is called "hard" is still that file."""
    preset = preset_meant(rules, source)
    return preset if preset != rules and not Path(rules).is_file() else rules


def _file_name(name_or_path: str) -> str:
    """Players see a file's name but not its folder."""
    path = os.path.normpath(folder_of(name_or_path).absolute()) if is_a_pack(name_or_path) else name_or_path
    return shortened(clean(Path(path).name), LONGEST_NAME)


def _read(name: str, kind: str, known: Iterable[str]) -> bytes:
    shown = clean(name)
    try:
        if not name:
            raise FileNotFoundError
        # Looked at before it is opened, since opening a pipe or a terminal can wait for ever.
        status = Path(name).stat()
        if stat.S_ISDIR(status.st_mode):
            raise Mistake(f"'{shown}' is a folder; name a text file inside it.")
        if not stat.S_ISREG(status.st_mode):
            raise Mistake(f"'{shown}' is a device or a pipe; save the text in a file and name that.")
        if status.st_size > MOST_BYTES:
            raise _too_big(shown)
        with Path(name).open("rb") as stream:
            return read_within_limit(stream, shown)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Mistake(f"there is no {kind} '{shown}'. {_nearest(Path(name), known)}") from None
    except OSError as error:
        raise Mistake(f"cannot read '{shown}': {error.strerror}. Check its name and permissions.") from None


def _too_big(name: str) -> Mistake:
    return Mistake(f"'{name}' is over {MOST_BYTES // 10**6} MB; {SIZE_LIMIT}. Is it the right file?")


def _nearest(path: Path, known: Iterable[str]) -> str:
    """Notepad adds .txt and Windows then hides it, so a file beside the missing one is a likely meaning."""
    with suppress(OSError, ValueError):
        entries = islice(path.parent.iterdir(), 2000)
        beside = {entry.name.lower(): entry for entry in entries if entry.suffix.lower() in (".txt", ".toml")}
        wanted = path.name.lower()
        extended = sorted(name for name in beside if wanted and name.startswith(f"{wanted}."))
        for name in extended or get_close_matches(wanted, beside, n=1, cutoff=0.85):
            if name != wanted or beside[name].exists():  # or it is a broken link
                return f"Did you mean '{clean(str(beside[name]))}'?"
    return suggestion(path.stem[:40], known)
