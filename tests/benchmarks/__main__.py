"""make bench: every measure in docs/performance.md but its last section. One that fails does not stop the rest."""

import subprocess
import sys

BESIDE_ANOTHER_INSTALL = ("guests", "page")
PARTS = (*BESIDE_ANOTHER_INSTALL, "servers", "endurance", "neighbours", "capacity", "growth", "client")


def fails(part):
    print(f"\n== {part}", flush=True)
    others = sys.argv[1:] if part in BESIDE_ANOTHER_INSTALL else []
    return subprocess.run([sys.executable, "-m", f"tests.benchmarks.{part}", *others]).returncode


if __name__ == "__main__" and (failed := list(filter(fails, PARTS))):
    sys.exit(f"Failed: {', '.join(failed)}")
