"""Prints pip constraints that pin each dependency, the ssh extra's too, to the lowest version allowed."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["ssh"]:
    bound = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
    if bound is None:
        raise SystemExit(f"{requirement} needs a lower bound, written first")
    print(f"{bound[1]}=={bound[2]}")
