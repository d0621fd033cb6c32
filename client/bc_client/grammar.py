"""Plurals and capitals."""


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def capital(text: str) -> str:
    """Unlike str.capitalize, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]
