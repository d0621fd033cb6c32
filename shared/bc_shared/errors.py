"""The one kind of error that people are shown."""

from collections.abc import Iterable
from difflib import get_close_matches


class Mistake(Exception):
    """Something a person can put right. The message names the cause and the cure."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that points to the nearest known word, or failing that lists them."""
    names = list(known)
    nearest = get_close_matches(word.lower(), names, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names)}."
