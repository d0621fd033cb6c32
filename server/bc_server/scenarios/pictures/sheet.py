"""Pictures set side by side in text, each under its names."""

from bc_shared.legend import Picture


def read_sheet(text: str) -> dict[str, Picture]:
    pictures: dict[str, Picture] = {}
    for band in text.strip().split("\n\n"):
        for names, *rows in zip(*map(str.split, band.splitlines()), strict=True):
            pictures |= dict.fromkeys(names.split(","), tuple(rows))
    return pictures
