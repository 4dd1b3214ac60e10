"""Fail unless the installed referee holds every file of the checkout's package, decks and models."""

import subprocess
import sys
from pathlib import Path

import referee

CHECKOUT = Path(__file__).resolve().parents[2]


def main() -> None:
    installed = Path(referee.__file__).resolve().parent
    if installed.is_relative_to(CHECKOUT):
        sys.exit(f"{installed} is the checkout, not an installed copy.")
    places = {"referee": installed, "decks": installed / "bundled/decks", "models": installed / "bundled/models"}
    tracked = subprocess.check_output(["git", "ls-files", "-z", *places], cwd=CHECKOUT, text=True).split("\0")[:-1]
    missing = [name for name in tracked if not places[Path(name).parts[0]].joinpath(*Path(name).parts[1:]).is_file()]
    if missing:
        sys.exit(f"Not installed: {', '.join(missing)}")
    print(f"All {len(tracked)} files are installed.")


if __name__ == "__main__":
    main()
