"""Kill the referee 200 times, play for three hours, and judge ever longer recordings."""

import argparse
import os
import sys
import tempfile

from scripts.soaking import evening, kills, recordings
from tests.virtual_audio import outside_pytest

RUNS = {"kills": (kills.run, 200), "evening": (evening.run, 180), "recordings": (recordings.run, 15)}


@outside_pytest()
def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("only", nargs="?", choices=RUNS)
    parser.add_argument("size", nargs="?", type=int, help="kills, or minutes")
    parser.add_argument("--brisk", action="store_true", help="the ear looks less often in the middle of the evening")
    args, faults = parser.parse_args(), []
    for name in [args.only] if args.only else RUNS:
        run, size = RUNS[name]
        with tempfile.TemporaryDirectory(prefix="soak-") as os.environ["REFEREE_HOME"]:
            faults += run(args.size or size, **({"brisk": args.brisk} if name == "evening" else {}))
    print("\n".join(f"FAULT: {fault}" for fault in faults) or "No fault.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
