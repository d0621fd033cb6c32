"""bc-map: list, check, show and generate maps, and start a pack."""

import io
import secrets
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from shlex import quote

from bc_server.files.built_in_maps import built_in_names
from bc_server.files.library import Saved, find_map, is_a_pack, parse_saved, read_saved, read_within_limit
from bc_server.files.packs import write_starter
from bc_server.loading.decoding import LINE_END, decode
from bc_server.loading.game_config import GameConfig
from bc_server.loading.mapfile import MapError, MapFile
from bc_server.loading.packs.reading import MANIFEST, PIECES
from bc_server.loading.packs.roads import unfit_pieces
from bc_server.loading.printing import summary, with_legend
from bc_server.loading.problems import Problem, Unreadable
from bc_server.loading.towns.town import LEAST_HEIGHT, LEAST_WIDTH, USUAL_HEIGHT, USUAL_WIDTH, town_text
from bc_shared.billing import HEIST
from bc_shared.cli import MAX_SEED, Parser, reporting_mistakes, whole_number
from bc_shared.errors import Mistake
from bc_shared.legend import MAX_SIDE
from bc_shared.text import clean

STANDARD_INPUT = "-"
UNFIT = "no town could be built with this piece; see that every tile of it can be reached from the street"
EXCERPT = 76  # characters of a line shown with a fault


def list_maps(args: Namespace) -> None:
    names = built_in_names()
    for name in names:
        source = find_map(name)(0)
        print(f"{name:{max(map(len, names))}}  {source.map.name} ({summary(source)})\n    {source.map.description}")


def check(args: Namespace) -> None:
    source = find_map(args.map)(0) if args.map in built_in_names() else _checked(*_saved(args.map))
    _warn(source)
    count = len(source.warnings) + source.unlisted
    warned = f", with {count} warning{'s' if count > 1 else ''}" if count else ""
    if shortfall := GameConfig.of(source).shortfall():
        print(f"{source.map.name} ({summary(source)}) opens{warned}, but {shortfall}.")
    else:
        print(f"OK: {source.map.name} ({summary(source)}) is ready to play{warned}.")


def _checked(saved: Saved, name: str) -> MapFile:
    try:
        source = parse_saved(saved, name)
    except MapError as error:
        raise Mistake("\n".join(_illustrated(error.problems, saved, name))) from None
    if isinstance(saved, bytes) or not source.pack:
        return source
    own = sorted(file for file in saved if file.startswith(PIECES))
    unfit = (Problem(UNFIT, warning=True, file=own[index]).told(name) for index in unfit_pieces(source.pack))
    return replace(source, warnings=(*source.warnings, *unfit))


def new(args: Namespace) -> None:
    write_starter(Path(args.folder))
    folder = clean(args.folder)
    print(f"Wrote a pack of three nights. Edit {folder}/{MANIFEST}, and then:")
    print(f"  bc-map check {quote(folder)}\n  bc-play --map {quote(folder)}")


def show(args: Namespace) -> None:
    if args.map not in built_in_names() and is_a_pack(args.map):
        raise Mistake(f"'{clean(args.map)}' is a folder; name a text file inside it.")
    source = find_map(args.map)(args.seed) if args.map in built_in_names() else parse_saved(*_saved(args.map))
    if source.pack:
        source = find_map(HEIST)(args.seed)  # its first towns are like this one
    print(with_legend(source))
    _warn(source)


def generate(args: Namespace) -> None:
    seed = secrets.randbits(64) if args.seed is None else args.seed
    print(town_text(seed, args.width, args.height), end="")
    if args.seed is None:
        print(f"For this town again: --seed {seed}", file=sys.stderr)


def _saved(path: str) -> tuple[Saved, str]:
    """The map or the pack, and what to call it."""
    if path != STANDARD_INPUT:
        return read_saved(path)
    if sys.stdin is None:
        raise Mistake("there is no standard input; name a file.")
    return read_within_limit(sys.stdin.buffer, "input"), "input"


def _warn(source: MapFile) -> None:
    sys.stdout.flush()
    for warning in source.warnings:
        print(warning, file=sys.stderr)


def _illustrated(problems: Sequence[Problem], saved: Saved, name: str) -> Iterator[str]:
    for file, its_problems in groupby(problems, lambda problem: problem.file):
        try:
            lines = LINE_END.split(decode(saved if isinstance(saved, bytes) else saved[file])[0])
        except Unreadable:
            lines = []
        for problem in its_problems:
            yield problem.told(name)
            if problem.column and problem.line <= len(lines):
                yield from _pointing_at(problem, lines[problem.line - 1])


def _pointing_at(problem: Problem, line: str) -> tuple[str, str]:
    start = max(0, min(problem.column - EXCERPT // 2, len(line) - EXCERPT))
    # One cell for each character, or the pointer would drift.
    shown = "".join(c if " " <= c <= "~" else " " if c.isspace() else "?" for c in line[start : start + EXCERPT])
    return f"  {shown}".rstrip(), f"  {'^':>{problem.column - start}}"


def _parser() -> Parser:
    parser = Parser(
        "bc-map",
        f"Make maps for Blood Chalice. A map is a text file, up to {MAX_SIDE} tiles a side.",
        ["bc-map list", "bc-map show village > my-town.txt", "bc-map check my-town.txt", "bc-map generate --seed 7"],
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[Namespace], None], about: str, *examples: str) -> Parser:
        sentence = f"{about[0].upper()}{about[1:]}."
        added = commands.add_parser(name, help=about, description=sentence, examples=examples)
        added.set_defaults(run=run)
        return added

    which = "a file, a built-in name, or - for standard input"
    seed = whole_number(0, MAX_SEED)
    command("list", list_maps, "name the built-in maps", "bc-map list")
    add = command("check", check, "report every fault in a map or a pack", "bc-map check my-town.txt").add_argument
    add("map", metavar="FILE|FOLDER", help=f"a pack's folder, {which}")
    add = command("new", new, "write a small pack to start from", "bc-map new my-pack").add_argument
    add("folder", metavar="FOLDER", help="one that is empty, or not there yet")
    add = command("show", show, "draw a map as the game reads it, with its legend", "bc-map show city").add_argument
    add("map", metavar="MAP", help=which)
    add("--seed", type=seed, default=0, metavar="N", help="which random town (default: 0)")
    examples = "bc-map generate --seed 7", "bc-map generate --width 120 --height 40 > big.txt"
    add = command("generate", generate, "print a new town", *examples).add_argument
    add("--seed", type=seed, metavar="N", help="the same seed and size give the same town (default: any)")
    for flag, least, usual in (("--width", LEAST_WIDTH, USUAL_WIDTH), ("--height", LEAST_HEIGHT, USUAL_HEIGHT)):
        about = f"{least} to {MAX_SIDE} (default: {usual})"
        add(flag, type=whole_number(least, MAX_SIDE), default=usual, metavar="TILES", help=about)
    return parser


def main() -> None:
    args = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # what is redirected to a file must read back the same
    with reporting_mistakes("bc-map"):
        args.run(args)


if __name__ == "__main__":
    main()
