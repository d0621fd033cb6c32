"""The benchmarks are not run with the suite, so this is what notices when the code moves from under one."""

from importlib import import_module

import pytest

from tests.benchmarks.__main__ import PARTS


@pytest.mark.parametrize("name", [*PARTS, "heist", "chronicle", "curfew", "trials", "steady_town"])
def test_it_can_be_imported(name):
    assert import_module(f"tests.benchmarks.{name}").__doc__
