"""Adding the keys that are only for show to a scenario's looks, so that its legend stays about its rules."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bc_shared.legend import Look

Illustrations = Mapping[str, Mapping[str, Any]]  # by a look's key, or by its kind alone; then by the field of Look


def illustrated(looks: Mapping[str, Look], illustrations: Illustrations) -> dict[str, Look]:
    """A "kind:state" gets its kind's illustration, and then its own."""
    return {
        key: replace(look, **{**illustrations.get(key.partition(":")[0], {}), **illustrations.get(key, {})})
        for key, look in looks.items()
    }
